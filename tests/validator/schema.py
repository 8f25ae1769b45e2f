"""Check each FILE against the JSON Schema in SCHEMA, with the jsonschema package that the validator brings."""

import json
import sys
from pathlib import Path

from jsonschema import validate

schema, *files = (json.loads(Path(name).read_text("utf-8")) for name in sys.argv[1:])
for file in files:
    validate(file, schema)
