"""Runs the damaged classes that tjvm accepts. They may throw or loop, but must not bring the VM down.

python -m scripts.mutation.exercise [--count 20000] [--seed 1]
"""

import argparse
import contextlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.mutation import offline
from scripts.mutation.compare import write_batch
from scripts.mutation.mutants import mutants, originals
from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.parser import parse

GAVE_UP = 7  # as in Exercise.java
# The copied classes use these. Unsafe stays closed: a mutant that reached it could crash any VM.
_OPTIONS = [f"--add-exports=java.base/jdk.internal.{name}=ALL-UNNAMED" for name in ("util", "access")]


def _well_formed(batch: Iterator[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    """Leaves out most of those that the VM would refuse, as that is quicker here."""
    for name, data in batch:
        with contextlib.suppress(ClassFileError):
            offline.check_format(parse(data))
            yield name, data


def exercise(seed: int, count: int) -> tuple[int, list[str]]:
    """How many mutants ran, and a description of each crash."""
    classes = originals(offline.LIBRARY)
    batch = list(_well_formed(mutants(classes, seed, count)))
    ran, first, crashes = 0, 0, []
    with tempfile.TemporaryDirectory() as folder:
        write_batch(Path(folder), list(classes.items()), batch)
        while first < len(batch):
            command = [sys.executable, "-m", "tjvm", "run", *_OPTIONS, "Exercise", "batch", str(first)]
            ended = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
            started = [int(number) for number in re.findall(rb"exercising (\d+)", ended.stdout)]
            ran += len(started)
            last = started[-1] if started else len(batch) - 1
            if ended.returncode not in (0, GAVE_UP):
                errors = ended.stderr.decode(errors="replace")[-600:]
                crashes.append(f"status {ended.returncode} at or after {last}, {batch[last][0]}\n{errors}")
            first = last + 1 if ended.returncode else len(batch)
    return ran, crashes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    ran, crashes = exercise(options.seed, options.count)
    print(*crashes, f"{ran} mutants ran, and the VM crashed {len(crashes)} times", sep="\n")
    return bool(crashes)


if __name__ == "__main__":
    sys.exit(main())
