"""How alike two errands are, judged by their words alone."""

import re

FILLER = {"a", "an", "the", "about", "to", "for"}


def words(text):
    return set(re.findall(r"[a-z]+", text.lower())) - FILLER


def similarity(first, second):
    """Shared words over all words: 0 for none in common, 1 for the same."""
    ours, theirs = words(first), words(second)
    return len(ours & theirs) / max(len(ours | theirs), 1)
