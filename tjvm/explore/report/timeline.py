"""Turns events into the rows of a schedule that is short enough to read."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tjvm.explore.model import Event, Frame, Kind
from tjvm.explore.report import notes
from tjvm.explore.report.case import Case
from tjvm.explore.report.document import Row, Text, Timeline, counted, faint, listed, say

MOST_LANES = 6
MOST_ROWS = 36
_MOST_NOTES = 6
_LONGEST_LOOP = 12  # rows

_STOPS = (Kind.END, Kind.BLOCK, Kind.WAIT, Kind.PARK, Kind.SLEEP, Kind.YIELD, Kind.THROW, Kind.EXIT)
_SPINNING = (Kind.READ, Kind.YIELD)


@dataclass
class _Turn:
    thread: str
    events: list[Event]
    preempted: bool = False
    """Whether it could have gone on. Those are the switches that a bug needs."""
    rows: list[Row] = field(default_factory=list)


def build(case: Case, culprits: Sequence[str], key: Sequence[Event], whole: bool) -> tuple[Timeline, int]:
    """The timeline, and how many times a thread was switched out though it could have gone on."""
    events = case.events if whole else _without_spinning(case.events, {*key, case.first_in_cycle})
    grouped = itertools.groupby(events, lambda event: event.thread)
    turns = [_Turn(thread, list(events)) for thread, events in grouped]
    for turn in turns[:-1]:
        turn.preempted = turn.events[-1].kind not in _STOPS
    before: dict[str, Event] = {}
    tells = _telling(case, set(key))
    for turn in turns:
        turn.events = [event for event in turn.events if whole or tells(event)] or turn.events[-1:]
        turn.rows = list(_rows(case, turn, set(key), before.get(turn.thread), whole))
        before[turn.thread] = turn.events[-1]
    lanes = _lanes(case, turns, [*culprits, *(event.thread for event in key)], whole)
    rows: list[Row] = []
    for shown, stretch in itertools.groupby(turns, lambda turn: turn.thread in lanes):
        if shown:
            rows += (row for turn in stretch for row in (turn.rows if whole else _without_repeats(turn.rows)))
        elif threads := dict.fromkeys(turn.thread for turn in stretch if _says_much(turn)):
            verb = "runs" if len(threads) == 1 else "run"
            rows.append(_remark(say("{} {}", listed(map(case.thread, threads), 3), verb)))
    if dropped := case.execution.events_dropped:
        rows.insert(0, _remark(faint(f"{counted(dropped, 'earlier event')} went unrecorded")))
    timeline = Timeline(
        {lane: case.thread_names.get(lane, lane) for lane in lanes}, rows if whole else _cut(rows)
    )
    return timeline, sum(turn.preempted for turn in turns)


def _without_spinning(events: Sequence[Event], key: set[Event | None]) -> Iterator[Event]:
    """The library spins before it parks, and two threads that do so take hundreds of turns. Each of those
    begins where a thread yielded, and ends with it yielding again in the same call."""
    yielded_in: dict[str, tuple[Frame | None, str, str] | None] = {}
    for thread, stretch in itertools.groupby(events, lambda event: event.thread):
        turn = list(stretch)
        calls = {(event.frame, event.call, event.receiver) for event in turn}
        last = turn[-1]
        is_idle = calls == {yielded_in.get(thread)} and all(each.kind in _SPINNING for each in turn)
        if not is_idle or not key.isdisjoint(turn):
            yield from turn
            is_spinning = last.call and any(each.kind == Kind.YIELD for each in turn[-3:])
            yielded_in[thread] = (last.frame, last.call, last.receiver) if is_spinning else None


def _telling(case: Case, key: set[Event]) -> Callable[[Event], bool]:
    """Plain accesses matter only where one thread writes what another uses."""
    users: dict[tuple[str, str], set[str]] = {}
    written = set()
    for event in case.events:
        if event.order == "plain":
            users.setdefault((event.subject, event.field), set()).add(event.thread)
            if event.kind != Kind.READ:
                written.add((event.subject, event.field))

    def tells(event: Event) -> bool:
        if event in key:
            return True
        if event.order != "plain" or event.call:
            return not event.call.endswith(("Error.<init>", "Exception.<init>"))
        return (event.subject, event.field) in written and len(users[event.subject, event.field]) > 1

    return tells


def _says_much(turn: _Turn) -> bool:
    return any(row.frame for row in turn.rows)


def _lanes(case: Case, turns: list[_Turn], culprits: list[str], whole: bool) -> list[str]:
    active = dict.fromkeys(turn.thread for turn in turns if _says_much(turn) or turn.thread in culprits)
    wanted = dict.fromkeys([*culprits, *(turn.thread for turn in turns if turn.preempted), *list(active)[:1]])
    chosen = (
        active
        if whole or len(active) <= MOST_LANES
        else [each for each in wanted if each in active][:MOST_LANES]
    )
    return [thread for thread in active if thread in chosen]


def _rows(case: Case, turn: _Turn, key: set[Event], before: Event | None, whole: bool) -> Iterator[Row]:
    cycle_start, last = case.execution.cycle_start, None

    def place(event: Event) -> tuple[Frame | None, bool]:
        return event.frame, cycle_start is not None and event.step > cycle_start

    for (frame, in_cycle), on_line in itertools.groupby(turn.events, place):
        events = list(on_line)
        if in_cycle and events[0] is case.first_in_cycle:
            yield _remark(say("from here on, the same steps repeat for ever"), key=True)
        row = Row(turn.thread, frame, case.method(frame) if frame else "", case.sources.line(frame))
        row.key = not key.isdisjoint(events)
        for (call, receiver), stretch in itertools.groupby(
            events, lambda event: (event.call, event.receiver)
        ):
            inner = list(stretch)
            if call and frame:
                resumed = bool(
                    before and (before.frame, before.call, before.receiver) == (frame, call, receiver)
                )
                row.notes += notes.library_call(case, inner, key, resumed)
            else:
                told = inner if frame else [each for each in inner if each.kind in _TOLD_OF_THE_LIBRARY]
                row.notes += (notes.own_event(case, event) for event in told)
            before = None
        row.notes = _tidied(row.notes, whole)
        if row.notes or row.key:
            yield (last := row)
    if turn.preempted and last:
        last.notes.append(faint("is switched out here"))
        last.key = last.key or not key


_TOLD_OF_THE_LIBRARY = (Kind.END, Kind.THROW, Kind.START, Kind.INITIALIZE, Kind.INITIALIZED, Kind.BLOCK)


def _tidied(texts: list[Text], whole: bool) -> list[Text]:
    texts = [text for text, _ in itertools.groupby(filter(None, texts))]
    if len(texts) > _MOST_NOTES + 1 and not whole:
        half = _MOST_NOTES // 2
        texts[half:-half] = [faint(f"… {len(texts) - _MOST_NOTES:,} more …")]
    return texts


def _remark(text: Text, key: bool = False) -> Row:
    return Row("", notes=[text], key=key)


def _without_repeats(rows: list[Row]) -> Iterator[Row]:
    """Of a loop, keep the first round and the last, and those with a key row."""
    places = [(row.frame, row.key) for row in rows]
    at = 0
    while at < len(rows):
        for length in range(1, _LONGEST_LOOP + 1):
            body, rounds = places[at : at + length], 1
            while places[at + rounds * length : at + (rounds + 1) * length] == body:
                rounds += 1
            if rounds > 3:
                yield from rows[at : at + length]
                yield Row(rows[at].thread, notes=[faint(f"… {counted(rounds - 2, 'more round')} …")])
                at += (rounds - 1) * length
                break
        else:
            yield rows[at]
            at += 1


def _cut(rows: list[Row]) -> list[Row]:
    """Keep the rows that are nearest to a key row, a switch or the end."""
    if len(rows) <= MOST_ROWS + 4:
        return rows
    distance = [0.0 if row.key else len(rows) for row in rows]
    distance[-1] = 0
    for at in range(1, len(rows)):
        if rows[at].thread != rows[at - 1].thread:
            distance[at - 1], distance[at] = min(distance[at - 1], 1.5), min(distance[at], 2.5)
    for order in (range(len(rows)), range(len(rows) - 1, -1, -1)):
        for one, following in itertools.pairwise(order):
            distance[following] = min(distance[following], distance[one] + 1)
    kept = set(sorted(range(len(rows)), key=lambda at: (distance[at], -at))[:MOST_ROWS])
    result: list[Row] = []
    for keep, stretch in itertools.groupby(range(len(rows)), kept.__contains__):
        some = [rows[at] for at in stretch]
        result += some if keep or len(some) == 1 else [_remark(faint(f"{len(some):,} lines left out"))]
    return result
