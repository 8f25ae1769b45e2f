"""Every finished errand, one JSON object to a line."""

import json
from dataclasses import asdict, dataclass


@dataclass
class Task:
    day: int
    text: str
    steps: list
    succeeded: bool


class TaskLog:
    def __init__(self, path):
        self.path = path
        self.tasks = []
        if path.exists():
            lines = path.read_text(encoding="utf-8").splitlines()
            self.tasks = [Task(**json.loads(line)) for line in lines]

    def append(self, task):
        self.tasks.append(task)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(asdict(task)) + "\n")
