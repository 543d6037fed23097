"""Which initialisers take a lock that some public method may hold while it needs their class."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tjvm.explore.clinit.doors import Doors
from tjvm.explore.clinit.effects import INITIALIZE, Node
from tjvm.explore.clinit.graph import Graph, reach

_MOST_DOORS = 8  # for one class and one lock


class Contest(NamedTuple):
    taker: str  # the class whose initialiser takes the lock
    door: str  # the call that may hold it
    given: str  # the taker again, if the method takes a class


def contests(graph: Graph, doors: Doors) -> Iterator[Contest]:
    for lock in graph.locks():
        yield from _contests_for(graph, doors, lock)


def _contests_for(graph: Graph, doors: Doors, lock: Node) -> Iterator[Contest]:
    # Through overrides, nearly every initialiser may come to some instance's lock.
    directly = bool(lock.name)
    takers, tried = graph.classes_leading_to(lock, directly), Counter[str]()
    for call in doors.methods_near(lock) if takers else ():
        if not (door := doors.door_to(call)):
            continue
        needed = takers
        is_given_class = not directly and "Ljava/lang/Class;" in call.descriptor.partition(")")[0]
        if not is_given_class:
            reached = reach([call], graph.direct_successors if directly else graph.successors)
            needed = {node.owner for node in reached if node.kind == INITIALIZE}
        for name in sorted(takers & needed - {call.owner}):
            tried[name] += 1
            if tried[name] <= _MOST_DOORS:
                yield Contest(name, door, name * is_given_class)
