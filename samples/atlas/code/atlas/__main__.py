"""Hear some reports, then answer questions: python3 -m atlas [--state FOLDER]."""

import argparse
import tempfile
from pathlib import Path

from .agent import Agent
from .model import ScriptedModel

REPORTS = [
    "The key is in the drawer. The drawer is in the kitchen.",
    "The torch is in the drawer. The coat is in the hall.",
    "The key is in the coat.",
]


def main():
    parser = argparse.ArgumentParser(prog="atlas", description=__doc__)
    parser.add_argument("--state", type=Path, help="folder that keeps the memory")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="atlas-") as scratch:
        folder = args.state or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agent = Agent(ScriptedModel(), folder / "atlas.json")
        print("Atlas, with a scripted stand-in for the model")
        for report in REPORTS:
            print("Heard:", report)
            agent.hear(report)
        for thing in ("key", "torch", "umbrella"):
            print(f"Where is the {thing}?", agent.locate(thing))


if __name__ == "__main__":
    main()
