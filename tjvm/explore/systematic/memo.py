"""States that have been searched to the end, so that an execution which comes to one again can stop there.

What was done below such a state could race with the steps that have led to it this time. So each is kept with
all those operations (after Yang, Chen, Gopalakrishnan and Kirby, "Efficient Stateful Dynamic Partial Order
Reduction", SPIN 2008).
"""

from typing import NamedTuple

from tjvm.explore.strategies.base import Operation

Deed = tuple[int, Operation, int]
"""A thread, its operation, and if that is part of a join, the location of the life that it waited for."""

_MOST_GLANCES, _MOST_OPERATIONS = 2_000_000, 3_000_000  # a few hundred megabytes


class Searched(NamedTuple):
    asleep: frozenset[int]  # the threads that it left to other branches
    future: frozenset[Deed]


class Memo:
    """Forgetting any of it only costs time."""

    def __init__(self) -> None:
        self._glances: set[int] = set()
        self._searched: dict[int, Searched] = {}
        self._futures: dict[frozenset[Deed], frozenset[Deed]] = {}
        self._size = 0

    def looks_familiar(self, glance: int) -> bool:
        """Most states come only once, so none is worth a fingerprint until it seems to have come twice."""
        if glance in self._glances:
            return True
        if len(self._glances) == _MOST_GLANCES:
            self._glances.clear()
        self._glances.add(glance)
        return False

    def get(self, fingerprint: int) -> Searched | None:
        return self._searched.get(fingerprint)

    def put(self, fingerprint: int, asleep: frozenset[int], future: set[Deed]) -> None:
        if self._size > _MOST_OPERATIONS:
            self._searched, self._futures, self._size = {}, {}, 0
        frozen = frozenset(future)
        shared = self._futures.setdefault(frozen, frozen)
        self._size += 4 + len(frozen) * (shared is frozen)
        self._searched[fingerprint] = Searched(asleep, shared)
