"""The top of the search tree: which branches have been handed out, and which are still to be."""

import heapq
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from tjvm.explore.systematic.fork import NOTHING, Branch, Waypoint
from tjvm.explore.systematic.trace import Footprint

Path = tuple[Waypoint, ...]


@dataclass(eq=False, slots=True)
class _Node:
    parent: _Node | None = None
    move: Waypoint | None = None  # from the parent
    depth: int = 0
    begun: dict[int, Footprint | None] = field(
        default_factory=dict
    )  # in order: the later sleep on the earlier
    wanted: set[int] = field(default_factory=set)
    children: dict[tuple[int, tuple[int, ...]], _Node] = field(default_factory=dict)

    def waypoint(self, move: Waypoint) -> Waypoint:
        before = itertools.takewhile(lambda item: item[0] != move.thread, self.begun.items())
        return move._replace(earlier=tuple(map(Branch._make, before)), wanted=tuple(sorted(self.wanted)))


class Frontier:
    """Each path that it gives out stands for everything below its last step. The empty one is the whole
    tree."""

    def __init__(self) -> None:
        self._root = _Node()
        self._order = itertools.count()
        self._queue: list[tuple[int, int, _Node, Waypoint]] = []
        self._fresh = True
        self._away = 0

    @property
    def finished(self) -> bool:
        return not (self._fresh or self._queue or self._away)

    def take(self) -> Path | None:
        """The branch nearest the root, which is likely to be the largest and least like those searched."""
        if not (self._fresh or self._queue):
            return None
        self._away += 1
        if self._fresh:
            self._fresh = False
            return ()
        *_, node, move = heapq.heappop(self._queue)
        node.begun.setdefault(move.thread, None)
        path = [node.waypoint(move)]
        while node.parent and node.move:
            path.append(node.parent.waypoint(node.move))
            node = node.parent
        return tuple(reversed(path))

    def give_back(self, path: Path, reached: Sequence[Waypoint]) -> None:
        """A search of `path` stopped with this as its last execution."""
        self._away -= 1
        node, top = self._root, len(path) - 1
        for depth, move in enumerate(reached):
            if depth > top:
                node.begun.update(move.earlier)
                node.wanted.update(node.begun, [move.thread])
            if depth >= top:
                # With other picks the step may touch more, so then no thread sleeps on it.
                node.begun[move.thread] = None if move.picks else move.footprint
                self._offer_other_picks(node, move, len(path[top].picks) if depth == top else 0)
            for thread in move.wanted:
                if thread not in node.wanted:
                    node.wanted.add(thread)
                    self._offer(node, Waypoint(thread, (), (), NOTHING, (), ()))
            key = move.thread, move.picks
            if key not in node.children:
                node.children[key] = _Node(node, move._replace(earlier=(), wanted=()), depth + 1)
            node = node.children[key]

    def _offer_other_picks(self, node: _Node, move: Waypoint, fixed: int) -> None:
        for index in range(fixed, len(move.picks)):
            for pick in range(move.picks[index] + 1, move.counts[index]):
                picks, counts = (*move.picks[:index], pick), move.counts[: index + 1]
                self._offer(node, Waypoint(move.thread, picks, counts, NOTHING, (), ()))

    def _offer(self, node: _Node, move: Waypoint) -> None:
        heapq.heappush(self._queue, (node.depth, next(self._order), node, move))
