#!/usr/bin/env python3
"""Pin each sample's analysis to its code: python3 samples/seal.py [--check].

Loci turns a sample into a git repository on first use, making the commits
listed in sample.json. This script makes the same commits in a temporary
repository, writes the first one's hash wherever the analysis names its commit,
and refreshes the member hashes in ARTIFACT.yaml. Run it after any edit to a
sample. With --check it writes nothing and exits with 1 if a file is stale.

A commit is reproducible because everything in it is fixed: every file has
mode 100644 and LF line ends, author and committer are IDENTITY at the listed
time in +0000, the message gains one newline, and the parent is the commit
listed before it.
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

IDENTITY = "Loci samples <samples@loci.invalid>"


def git(repository, *args, data=b""):
    # A hook's GIT_DIR or GIT_INDEX_FILE would send our writes to the real repository.
    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    done = subprocess.run(
        ["git", "-C", repository, *args], input=data, env=env, check=True, stdout=subprocess.PIPE
    )
    return done.stdout.decode().strip()


def write_tree(repository, folder):
    entries = []
    for path in folder.iterdir():
        if path.name == "__pycache__":
            sys.exit(f"{path}: remove it, and run the sample with python3 -B")
        if path.is_dir():
            entries.append(f"040000 tree {write_tree(repository, path)}\t{path.name}\0")
            continue
        data = path.read_bytes()
        if b"\r" in data:
            sys.exit(f"{path}: line ends must be LF")
        blob = git(repository, "hash-object", "-w", "--stdin", data=data)
        entries.append(f"100644 blob {blob}\t{path.name}\0")
    return git(repository, "mktree", "-z", data="".join(entries).encode())


def commit_hashes(sample):
    """The hash of every commit in sample.json, oldest first."""
    hashes = []
    with tempfile.TemporaryDirectory() as repository:
        git(repository, "init", "--quiet", "--bare", "--object-format=sha1")
        for commit in json.loads((sample / "sample.json").read_bytes())["commits"]:
            stamp = f"{IDENTITY} {commit['time']} +0000"
            lines = [f"tree {write_tree(repository, sample / commit['folder'])}"]
            lines += [f"parent {parent}" for parent in hashes[-1:]]
            lines += [f"author {stamp}", f"committer {stamp}", "", commit["message"], ""]
            data = "\n".join(lines).encode()
            hashes.append(git(repository, "hash-object", "-t", "commit", "--stdin", data=data))
    return hashes


def sealed_files(analysis, commit):
    """The bytes that each file of the analysis should hold."""
    boundary = (analysis / "boundary.md").read_bytes()
    named = re.search(rb'^reviewed-boundary: "([0-9a-f]{40})"$', boundary, re.M)
    if not named:
        sys.exit(f"{analysis / 'boundary.md'}: reviewed-boundary must be a quoted commit hash")
    files = {
        path: path.read_bytes().replace(named[1], commit.encode())
        for path in sorted(analysis.glob("*.md"))
    }

    manifest = analysis / "ARTIFACT.yaml"
    text = manifest.read_bytes().decode()
    for path, data in files.items():
        entry = rf"^(  {re.escape(path.name)}:\n    sha256: ).*$"
        digest = hashlib.sha256(data).hexdigest()
        text, count = re.subn(entry, rf"\g<1>{digest}", text, flags=re.M)
        if count != 1:
            sys.exit(f"{manifest}: expected one entry for {path.name}")
    return {**files, manifest: text.encode()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    check = parser.parse_args().check

    stale = []
    for description in sorted(Path(__file__).parent.glob("*/sample.json")):
        sample = description.parent
        hashes = commit_hashes(sample)
        print(sample.name, *hashes)
        for path, data in sealed_files(sample / "analysis", hashes[0]).items():
            if path.read_bytes() == data:
                continue
            if check:
                stale.append(f"{path}: stale; run samples/seal.py")
            else:
                path.write_bytes(data)
    if stale:
        sys.exit("\n".join(stale))


if __name__ == "__main__":
    main()
