"""tjvm's own options for a run, beside those that `java` takes."""

from typing import NamedTuple


class Settings(NamedTuple):
    seed: int | None = None
    procs: int = 1
    stats: bool = False
    trace: frozenset[str] = frozenset()
    gc_stress: bool = False
    jit_stress: bool = False
