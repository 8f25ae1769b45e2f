"""Choose what the prompt gets to see."""

from dataclasses import dataclass

from .similarity import similarity

MAX_EXAMPLES = 2
MAX_RULES = 3


@dataclass
class Memory:
    examples: list
    rules: list


def recall(text, log, links, rules):
    """Examples depend on the errand; rules depend only on their scores."""
    successes = [task for task in related(text, log, links) if task.succeeded]
    return Memory(successes[-MAX_EXAMPLES:], rules.best(MAX_RULES))


def related(text, log, links):
    """The closest past errand and its neighbours, oldest first."""
    closest = max(log.tasks, key=lambda t: similarity(text, t.text), default=None)
    if closest is None or similarity(text, closest.text) == 0:
        return []
    days = links.around(closest.day)
    return [task for task in log.tasks if task.day in days]
