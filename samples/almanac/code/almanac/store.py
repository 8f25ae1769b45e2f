"""Two SQLite tables of summaries, searched by the words of their titles."""

import math
import re
import sqlite3

TABLES = ("tasks", "subtasks")
MIN_SIMILARITY = 0.5


def similarity(first, second):
    """The cosine of two sets of words."""
    ours, theirs = (set(re.findall(r"\w+", text.lower())) for text in (first, second))
    return len(ours & theirs) / (math.sqrt(len(ours) * len(theirs)) or 1)


class Store:
    def __init__(self, path):
        self.db = sqlite3.connect(path)
        for table in TABLES:
            self.db.execute(f"CREATE TABLE IF NOT EXISTS {table} (title TEXT, summary TEXT)")

    def add(self, table, title, summary):
        with self.db:
            self.db.execute(f"INSERT INTO {table} VALUES (?, ?)", (title, summary))

    def nearest(self, table, title):
        """The summary with the most similar title; the newest wins a tie."""
        rows = self.db.execute(f"SELECT title, summary FROM {table} ORDER BY rowid DESC")
        best = max(rows, key=lambda row: similarity(title, row[0]), default=None)
        if best and similarity(title, best[0]) >= MIN_SIMILARITY:
            return best[1]
        return None

    def close(self):
        self.db.close()
