"""What a search is allowed to do, and what it counts as a bug."""

from dataclasses import dataclass

SAMPLING_STRATEGIES = ("auto", "random", "pct", "pos")


@dataclass(frozen=True)
class Options:
    races: bool = True
    """Whether a data race is a verdict. Racing accesses become scheduling points either way."""
    memory: str = "sc"
    """Either "sc", where a read sees the latest write, or "weak"."""
    every_access: bool = False
    """Make every access by the program, and every unlock, a scheduling point, as a stepper needs."""
    max_steps: int = 200_000
    """A schedule that takes more steps than this is cut off."""
    ends_with_main: bool = False
    """End a schedule when its first thread ends, as a test runner does, whatever other threads are left."""
    stdin: bytes | None = None
    """None for the process's own, which is read when the program first asks for any."""
    allow: frozenset[str] = frozenset()
    """The side effects that the sandbox lets through: "network" and "subprocesses"."""
    outcomes: bool = False
    """Collect the distinct outcomes. A failure is then one of them, and does not end the search."""
