"""An undirected graph that joins similar errands, named by their days."""

from . import files
from .similarity import similarity

LINK_AT = 0.25


class Links:
    def __init__(self, path):
        self.path = path
        self.pairs = files.load(path, [])

    def connect(self, task, earlier):
        """Link a new errand to every earlier one that resembles it."""
        for other in earlier:
            if similarity(task.text, other.text) >= LINK_AT:
                self.pairs.append([other.day, task.day])
        files.store(self.path, self.pairs)

    def around(self, day):
        """The day itself and every day one link away."""
        return {day}.union(*(pair for pair in self.pairs if day in pair))
