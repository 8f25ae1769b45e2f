"""JSON files that are loaded once and rewritten whole."""

import json


def load(path, default):
    if not path.exists():
        return default
    return json.loads(path.read_text(encoding="utf-8"))


def store(path, value):
    """Replace one file in a single step, so it is never half written."""
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
    draft.replace(path)
