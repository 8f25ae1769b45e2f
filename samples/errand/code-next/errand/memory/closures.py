"""Places that were found closed, and on which day."""

from . import files

RETRY_AFTER = 5


class Closures:
    def __init__(self, path):
        self.path = path
        self.since = files.load(path, {})

    def note(self, place, day):
        self.since[place] = day
        files.store(self.path, self.since)

    def is_closed(self, place, today):
        noted = self.since.get(place)
        return noted is not None and today - noted < RETRY_AFTER
