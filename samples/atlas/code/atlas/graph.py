"""Facts as edges from a thing to its place, each tied to an episode."""

import json

MAX_HOPS = 3


class Graph:
    def __init__(self, path):
        self.path = path
        saved = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        self.episodes = saved.get("episodes", [])
        self.facts = saved.get("facts", [])

    def add_episode(self, report):
        self.episodes.append(report)
        return len(self.episodes) - 1

    def add_fact(self, thing, place, episode):
        """A thing is in one place at a time, so the newest fact wins."""
        old = self.current(thing)
        if old and old["place"] == place:
            return
        if old:
            old["retracted"] = True
        fact = {"thing": thing, "place": place, "episode": episode, "retracted": False}
        self.facts.append(fact)

    def current(self, thing):
        live = (fact for fact in self.facts if not fact["retracted"])
        return next((fact for fact in live if fact["thing"] == thing), None)

    def trail(self, thing):
        """Follow a thing outwards: key to coat, coat to hall."""
        facts = []
        while len(facts) < MAX_HOPS and (fact := self.current(thing)):
            facts.append(fact)
            thing = fact["place"]
        return facts

    def sources(self, facts):
        """The whole text of the episodes that these facts came from."""
        return [self.episodes[i] for i in sorted({fact["episode"] for fact in facts})]

    def save(self):
        state = {"episodes": self.episodes, "facts": self.facts}
        self.path.write_text(json.dumps(state, indent=2) + "\n", encoding="utf-8")
