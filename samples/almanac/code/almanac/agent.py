"""The agent: plan a task, do each step, and summarise both."""


class Agent:
    def __init__(self, model, store):
        self.model = model
        self.store = store

    def run(self, task):
        results = [self.work(step) for step in self.plan(task)]
        summary = self.model.complete(f"Summarise: {task}\n" + "\n".join(results))
        self.store.add("tasks", task, summary)
        return results

    def plan(self, task):
        earlier = self.store.nearest("tasks", task)
        reply = self.model.complete(f"Plan: {task}\nLast time: {earlier or 'nothing'}")
        return reply.splitlines()

    def work(self, step):
        earlier = self.store.nearest("subtasks", step)
        result = self.model.complete(f"Do: {step}\nLast time: {earlier or 'nothing'}")
        summary = self.model.complete(f"Summarise: {step}\n{result}")
        self.store.add("subtasks", step, summary)
        return result
