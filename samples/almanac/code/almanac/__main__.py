"""Do some garden jobs: python3 -m almanac [--state FOLDER]."""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from .agent import Agent
from .model import ScriptedModel
from .store import Store

TASKS = ["Sow spring beans", "Prune apple trees", "Sow spring peas", "Prune pear trees"]


def main():
    parser = argparse.ArgumentParser(prog="almanac", description=__doc__)
    parser.add_argument("--state", type=Path, help="folder that keeps the memory")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="almanac-") as scratch:
        folder = args.state or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        with closing(Store(folder / "almanac.db")) as store:
            agent = Agent(ScriptedModel(), store)
            print("Almanac, with a scripted stand-in for the model")
            for task in TASKS:
                print(f"\n{task}", *agent.run(task), sep="\n    ")


if __name__ == "__main__":
    main()
