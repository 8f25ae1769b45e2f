"""Short pieces of advice, each with a score that decides whether it stays."""

from dataclasses import asdict, dataclass

from . import files

START_SCORE = 2
MAX_LENGTH = 80


@dataclass
class Rule:
    text: str
    score: int = START_SCORE


class RuleBook:
    def __init__(self, path):
        self.path = path
        self.rules = [Rule(**entry) for entry in files.load(path, [])]

    def best(self, count):
        return sorted(self.rules, key=lambda rule: -rule.score)[:count]

    def admit(self, line):
        """Keep one line of the model's reply, if it looks like a new rule."""
        text = line.removeprefix("- ").strip()
        if not line.startswith("- ") or not 0 < len(text) <= MAX_LENGTH:
            return
        if any(rule.text == text for rule in self.rules):
            return
        self.rules.append(Rule(text))
        self.save()

    def pin(self, text):
        """Add an operator's own rule, with a long head start."""
        self.rules.append(Rule(text, score=100))
        self.save()

    def credit(self, shown, succeeded):
        """Move every rule that was in the prompt one point up or down."""
        for rule in shown:
            rule.score += 1 if succeeded else -1
        self.rules = [rule for rule in self.rules if rule.score > 0]
        self.save()

    def save(self):
        files.store(self.path, [asdict(rule) for rule in self.rules])
