"""Run the built-in errands: python3 -m errand [--state FOLDER]."""

import argparse
import tempfile
from pathlib import Path

from . import console
from .agent import Agent
from .model import ScriptedModel
from .town import CHORES, Town


def main():
    parser = argparse.ArgumentParser(prog="errand", description=__doc__)
    parser.add_argument("--state", type=Path, help="folder that keeps the memory")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="errand-") as scratch:
        folder = args.state or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agent = Agent(ScriptedModel(), Town(), folder)
        console.banner()
        for chore in CHORES:
            console.task(agent.run(chore))
        console.summary(agent.log.tasks, agent.rules.rules)


if __name__ == "__main__":
    main()
