"""The agent: turn reports into facts, and facts into answers."""

from .graph import Graph


class Agent:
    def __init__(self, model, path):
        self.model = model
        self.graph = Graph(path)

    def hear(self, report):
        episode = self.graph.add_episode(report)
        reply = self.model.complete(f"List the facts as thing | place.\n{report}")
        for line in reply.splitlines():
            parts = [part.strip() for part in line.split("|")]
            if len(parts) == 2 and all(parts):
                self.graph.add_fact(*parts, episode)
        self.graph.save()

    def locate(self, thing):
        facts = self.graph.trail(thing)
        prompt = [f"Where is the {thing}?"]
        prompt += [f"Fact: {fact['thing']} | {fact['place']}" for fact in facts]
        prompt += [f"Episode: {text}" for text in self.graph.sources(facts)]
        return self.model.complete("\n".join(prompt))
