"""Places that were found closed, and on which day."""

from . import files


class Closures:
    def __init__(self, path):
        self.path = path
        self.since = files.load(path, {})

    def note(self, place, day):
        self.since[place] = day
        files.store(self.path, self.since)

    def is_closed(self, place):
        return place in self.since
