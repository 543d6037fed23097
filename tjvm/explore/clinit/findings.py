"""A proved finding, and what to do about it."""

from dataclasses import dataclass

from tjvm.explore.clinit.orders import Difference
from tjvm.explore.entries.clinit import NEW
from tjvm.explore.witness import Witness

DEADLOCK, ORDER_DEPENDENT = "clinit-deadlock", "order-dependent"

Key = tuple[str, tuple[str, ...]]

_HOLDER = "into a nested holder class or a class of its own, so that it is made on first use"


@dataclass(frozen=True)
class Finding:
    kind: str
    classes: tuple[str, ...]  # binary names, sorted
    doors: tuple[str, ...]
    witness: Witness
    difference: Difference | None

    @property
    def key(self) -> Key:
        """What a baseline remembers."""
        return self.kind, self.classes

    @property
    def summary(self) -> str:
        doors = list(map(_shown, self.doors))
        if difference := self.difference:
            return (
                f"{difference.subject} {difference.wrong} when {doors[0]} is touched first, "
                f"but {difference.right} when {doors[1]} is."
            )
        if len(doors) == 1:
            return f"Initialising {doors[0]} can deadlock with a thread that it starts."
        return f"Two threads can deadlock when one first uses {doors[0]} and the other {doors[1]}."

    @property
    def advice(self) -> str:
        run = self.witness.execution
        if self.difference:
            return f"Let the references go one way only: move the static that looks back {_HOLDER}."
        if len(self.doors) == 1:
            return "Do not wait for other threads in an initialiser: do that work on first use."
        if any(thread.wait and thread.wait.kind in ("monitor", "lock") for thread in run.threads):
            return "Take no lock in an initialiser, or initialise the class before taking the lock."
        if any(event.detail in ("superclass", "default method") for event in run.events):
            return f"A supertype's initialiser must not need its subtype: move that constant {_HOLDER}."
        return f"Break the cycle: move the static that refers to the other class {_HOLDER}."


def _shown(door: str) -> str:
    name, is_call, _ = door.replace("/", ".").partition("(")
    if name.endswith(f".{NEW}"):
        return f"new {name.removesuffix(f'.{NEW}')}()"
    return name + "()" * bool(is_call)
