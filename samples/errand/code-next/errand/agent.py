"""The agent: recall, attempt the errand, then learn from it."""

from . import prompts
from .memory.closures import Closures
from .memory.journal import Task, TaskLog
from .memory.links import Links
from .memory.recall import recall
from .memory.rules import RuleBook

MAX_STEPS = 6
DISTIL_EVERY = 3


class Agent:
    def __init__(self, model, town, folder, freeze_rules=False):
        self.model = model
        self.town = town
        self.freeze_rules = freeze_rules
        self.log = TaskLog(folder / "tasks.jsonl")
        self.links = Links(folder / "links.json")
        self.rules = RuleBook(folder / "rules.json")
        self.closures = Closures(folder / "closed.json")

    def run(self, chore):
        """Run one errand from start to finish and return its record."""
        day = len(self.log.tasks) + 1
        memory = recall(chore.text, self.log, self.links, self.rules)
        steps, succeeded = self.attempt(chore, day, memory)

        task = Task(day, chore.text, steps, succeeded)
        self.save(task)
        if not self.freeze_rules:
            self.rules.credit(memory.rules, succeeded)
            if day % DISTIL_EVERY == 0:
                self.distil()
        return task

    def attempt(self, chore, day, memory):
        """Ask the model for one action at a time until the errand ends."""
        steps, bag = [], set()
        for _ in range(MAX_STEPS):
            action = self.model.complete(prompts.act(chore, memory, steps))
            verb, _, target = action.strip().partition(" ")
            if verb == "pack":
                bag.add(target)
                steps.append(f"pack {target}: packed")
            elif verb == "visit":
                status, message = self.visit(chore, target, bag, day)
                steps.append(f"visit {target}: {message}")
                if status in ("done", "refused"):
                    return steps, status == "done"
            else:
                break
        return steps, False

    def visit(self, chore, place, bag, day):
        """Walk to a place, unless it is remembered as closed."""
        if self.closures.is_closed(place, day):
            return "blocked", "blocked, remembered as closed"
        status, message = self.town.visit(chore, place, bag, day)
        if status == "closed":
            self.closures.note(place, day)
        return status, message

    def save(self, task):
        """Keep the errand, whether or not it succeeded."""
        self.links.connect(task, self.log.tasks)
        self.log.append(task)

    def distil(self):
        """Ask the model what the latest errands teach."""
        recent = self.log.tasks[-DISTIL_EVERY:]
        reply = self.model.complete(prompts.distil(recent))
        for line in reply.splitlines():
            self.rules.admit(line)
