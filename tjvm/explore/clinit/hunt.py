"""From the graph's suspects to proved findings.

Each suspect is first initialised alone, which shows what really nests inside what. Two classes that each
begin inside the other are then raced on two threads, and run in both orders on one.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from itertools import combinations, dropwhile

from tjvm.classfile import flags
from tjvm.explore.clinit.doors import Doors
from tjvm.explore.clinit.effects import INITIALIZE, LOOKUP, THREAD, Node
from tjvm.explore.clinit.findings import DEADLOCK, ORDER_DEPENDENT, Finding
from tjvm.explore.clinit.graph import Graph
from tjvm.explore.clinit.locks import Contest, contests
from tjvm.explore.clinit.orders import Difference, compare_orders
from tjvm.explore.clinit.trials import Observation, Observe, Race, start
from tjvm.explore.crew import Crew
from tjvm.explore.entries.clinit import CALLING, DISTURBED, IN_ORDER, TOGETHER
from tjvm.explore.finding import make_witness
from tjvm.explore.job import Job, Start, Station, Unit
from tjvm.explore.model import Execution, Verdict
from tjvm.explore.schedule import Schedule

Progress = Callable[[str, int, int], None]  # what is being done, how much of it is, and out of how much


@dataclass
class Outcome:
    classes: int = 0
    tried: int = 0
    findings: list[Finding] = field(default_factory=list)
    untried: dict[str, str] = field(default_factory=dict)  # by class, why
    interrupted: bool = False


class Hunt:
    def __init__(self, graph: Graph, crew: Crew, progress: Progress) -> None:
        self._graph, self._doors, self._crew, self._progress = graph, Doors(graph), crew, progress
        self._alone: dict[str, Observation] = {}
        self._inside: dict[str, list[str]] = {}  # what begins, in order, while each is entered first
        self._is_door: dict[str, bool] = {}
        self.outcome = Outcome(len(graph.catalog.classes), untried=dict(graph.catalog.unreadable))

    def run(self) -> Outcome:
        try:
            contested = list(contests(self._graph, self._doors))
            self._observe_suspects(contested)
            cycles = list(self._cycles())
            self._race([*cycles, *self._with_own_threads(), *self._through_locks(contested)])
            self._compare_orders(cycles)
        except KeyboardInterrupt:
            self.outcome.interrupted = True
        return self.outcome

    def _do[Answer](self, doing: str, units: Sequence[Unit[Answer]]) -> Iterator[Answer]:
        """A few at a time, so that workers are hired once the work has lasted long enough."""
        submitted: list[Future[Answer]] = []
        for done in range(len(units)):
            submitted += [
                self._crew.submit(unit) for unit in units[len(submitted) : done + 2 * self._crew.size]
            ]
            self._progress(doing, done, len(units))
            yield submitted[done].result()

    def _observe_suspects(self, contested: Sequence[Contest]) -> None:
        graph = self._graph
        in_cycles = graph.classes_in_cycles()
        suspects = set(filter(graph.catalog.has_initializer, in_cycles))
        for hazard in (Node(THREAD, ""), *(lock for lock in graph.locks() if not lock.name)):
            suspects |= graph.classes_leading_to(hazard)
        looking_up = graph.classes_leading_to(Node(LOOKUP, ""), directly=True)
        suspects |= looking_up | {contest.taker for contest in contested}
        self._observe(suspects)
        for name in looking_up:  # only the run shows which class it found, but the graph shows the way back
            back = graph.leading_to(Node(INITIALIZE, name))
            in_cycles |= {each for each in self._inside[name] if Node(INITIALIZE, each) in back}
        # A class with no initialiser of its own matters only if it begins inside one.
        self._observe(in_cycles & set().union(*self._inside.values()) - suspects)

    def _observe(self, names: Iterable[str]) -> None:
        ordered = sorted(names)
        units = [Observe((IN_ORDER, name)) for name in ordered]
        for name, seen in zip(ordered, self._do("initialising each suspect alone", units), strict=True):
            self._alone[name], self._inside[name] = (
                seen,
                [inner for outer, inner in seen.nested if outer == name],
            )
            self.outcome.tried += 1
            # The compiler's own classes are never entered first.
            if seen.failure and not self._graph.catalog.classes[name].access & flags.SYNTHETIC:
                self.outcome.untried[name.replace("/", ".")] = seen.failure

    def _can_be_first(self, name: str) -> bool:
        if name not in self._is_door:
            above = self._graph.catalog.supertypes(name)[1:]
            guards = [other for other, inside in self._inside.items() if name in inside]
            guards += filter(self._needs_a_subtype, above)  # once it has been passed, that cycle is over
            self._is_door[name] = self._doors.can_be_first(name, guards)
        return self._is_door[name]

    def _needs_a_subtype(self, name: str) -> bool:
        return any(name in self._graph.catalog.supertypes(each) for each in self._inside.get(name, ()))

    def _cycles(self) -> Iterator[tuple[str, str]]:
        """Pairs of doors that meet two classes in opposite orders, enough to cover every such class."""
        nested = {name: set(seen.nested) for name, seen in self._alone.items()}
        everywhere = set().union(*nested.values())
        inverted = {
            name: {(a, b) for a, b in pairs if (b, a) in everywhere} for name, pairs in nested.items()
        }
        doors = [name for name in sorted(inverted) if inverted[name] and self._can_be_first(name)]

        def directness(pair: tuple[str, str]) -> tuple[int, int]:
            a, b = pair
            places = [self._inside[x].index(y) for x, y in (pair, (b, a)) if y in self._inside[x]]
            return -len(places), sum(places)

        covered: set[str] = set()
        for a, b in sorted(combinations(doors, 2), key=directness):
            for outer, inner in sorted(inverted[a], key=lambda pair: pair != (a, b)):
                if (inner, outer) in inverted[b] and not {outer, inner} <= covered:
                    covered |= {outer, inner}
                    yield a, b
                    break

    def _with_own_threads(self) -> Iterator[tuple[str]]:
        for name, seen in self._alone.items():
            if (seen.starts_threads or seen.deadlocked) and self._can_be_first(name):
                yield (name,)

    def _through_locks(self, contested: Sequence[Contest]) -> Iterator[tuple[str, str]]:
        """An initialiser that takes a lock, against whatever may need the class while holding that lock."""
        locking = {name: set(seen.locks) for name, seen in self._alone.items() if seen.locks}
        nested = [(a, b) for a in locking for b in sorted(self._inside[a]) if b in locking]
        for a, b in nested:
            if (
                a not in self._inside[b]
                and locking[a] & locking[b]
                and self._can_be_first(a)
                and self._can_be_first(b)
            ):
                yield a, b
        possible = [
            each
            for each in contested
            if (not each.given or each.taker in locking) and self._can_be_first(each.taker)
        ]
        # One run of a call shows whether it is worth the hundreds of a race.
        calls = sorted({(each.door, each.given) for each in possible})
        runs = self._do("calling what takes a lock", [Observe((CALLING, *call)) for call in calls])
        seen = dict(zip(calls, runs, strict=True))
        for taker, door, given in possible:
            if taker in seen[door, given].begun_under_lock:
                yield taker, door

    def _race(self, candidates: Sequence[tuple[str, ...]]) -> None:
        races = [Race(doors) for doors in dict.fromkeys(candidates)]
        for race, raced in zip(races, self._do("racing the candidates", races), strict=True):
            if raced.deadlock:
                self._prove(DEADLOCK, race.doors, start(TOGETHER, *race.doors), None)

    def _compare_orders(self, cycles: Sequence[tuple[str, str]]) -> None:
        runs = [
            (mode, *order) for a, b in cycles for order in ((a, b), (b, a)) for mode in (IN_ORDER, DISTURBED)
        ]
        seen = self._do("comparing the orders", [Observe(words, with_statics=True) for words in runs])
        told: set[str] = set()
        for pair in cycles:
            difference = compare_orders(pair, [next(seen) for _ in range(4)])
            if difference and difference.subject not in told:
                told.add(difference.subject)
                self._prove(ORDER_DEPENDENT, difference.order, start(*difference.words), difference)

    def _prove(self, kind: str, doors: tuple[str, ...], how: Start, difference: Difference | None) -> None:
        """In a VM of its own, so that the witness owes nothing to earlier trials."""
        job, name = (
            self._crew.station.job,
            "-".join(door.partition("(")[0].rpartition("/")[2] for door in doors),
        )
        named = replace(job.target, main=name.replace(".", "-"))  # which names the witness
        with contextlib.closing(Station(Job(named, job.options, how))) as station:
            failing = station.session.run(Schedule()) if difference else Race(doors).run(station).deadlock
            if failing is None or failing.verdict == Verdict.OK:
                return
            witness = make_witness(station, failing)
        classes = {door.replace("/", ".") for door in doors}
        if kind == DEADLOCK:
            classes = _deadlocked_classes(witness.execution)
        finding = Finding(kind, tuple(sorted(classes)), doors, witness, difference)
        known = (earlier for earlier in self.outcome.findings if earlier.kind == DEADLOCK)
        if difference or not any(classes.issuperset(earlier.classes) for earlier in known):
            self.outcome.findings.append(finding)


def _deadlocked_classes(execution: Execution) -> set[str]:
    """Those that a thread waits for, and those whose initialisers lead from one to the next."""
    waits = [thread.wait for thread in execution.threads if thread.wait]
    awaited = {wait.subject for wait in waits if wait.kind == "initialization"}
    return awaited | {
        name
        for thread in execution.threads
        for name in dropwhile(lambda each: each not in awaited, thread.initializing)
        if any(frame[:2] == (name, "<clinit>") for frame in thread.stack)
    }
