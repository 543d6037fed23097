"""States that have been searched to the end, so that an execution which comes to one again can stop there.

What was done below such a state could race with the steps that have led to it this time. So each is kept with
all those operations (after Yang, Chen, Gopalakrishnan and Kirby, "Efficient Stateful Dynamic Partial Order
Reduction", SPIN 2008).
"""

import functools
from typing import NamedTuple

from tjvm.explore.strategies.base import Operation
from tjvm.explore.systematic.layout import Layout
from tjvm.explore.watching.records import Met

Deed = tuple[int, Operation, int]
"""A thread, its operation, and if that is part of a join, the location of the life that it waited for."""

_MOST_GLANCES, _MOST_OPERATIONS = 2_000_000, 3_000_000  # a few hundred megabytes


class Fingerprint(NamedTuple):
    digest: int
    met: bytes = b""  # where the state's young objects lie: see Layout


class Searched(NamedTuple):
    asleep: frozenset[int]  # the threads that it left to other branches
    future: frozenset[Deed]
    layout: Layout

    def future_from(self, state: Fingerprint) -> frozenset[Deed]:
        """With the locations that the same variables have in this equal state."""
        if state.met == self.layout.met:
            return self.future
        carry_over = functools.partial(self.layout.carry_over, other=Layout(state.met))
        return frozenset(
            (thread, Operation(kind, carry_over(location), writes), carry_over(joined))
            for thread, (kind, location, writes), joined in self.future
        )


class Memo:
    """Forgetting any of it only costs time."""

    def __init__(self) -> None:
        self._glances: set[int] = set()
        self._searched: dict[int, Searched] = {}
        self._futures: dict[frozenset[Deed], frozenset[Deed]] = {}
        self._layouts: dict[bytes, Layout] = {}
        self._size = 0

    def looks_familiar(self, glance: int) -> bool:
        """Most states come only once, so none is worth a fingerprint until it seems to have come twice."""
        if glance in self._glances:
            return True
        if len(self._glances) == _MOST_GLANCES:
            self._glances.clear()
        self._glances.add(glance)
        return False

    def get(self, state: Fingerprint) -> Searched | None:
        return self._searched.get(state.digest)

    def put(self, state: Fingerprint, asleep: frozenset[int], future: set[Deed]) -> None:
        if self._size > _MOST_OPERATIONS:
            self._searched, self._futures, self._layouts, self._size = {}, {}, {}, 0
        frozen = frozenset(future)
        shared = self._futures.setdefault(frozen, frozen)
        self._size += 4 + len(frozen) * (shared is frozen)
        if state.met not in self._layouts:
            self._layouts[state.met] = Layout(state.met)
            self._size += 8 + len(state.met) // Met.SIZE
        self._searched[state.digest] = Searched(asleep, shared, self._layouts[state.met])
