"""Simplifies a failing schedule until it has as few switches as it can.

As in Hypothesis, "simpler" is defined once, by `weight`, and any edit is tried and kept if the same failure
comes of a simpler schedule.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from tjvm.explore.model import Execution, Verdict
from tjvm.explore.schedule import MAIN, UNTIL_BLOCKED, Schedule, Turn

MOST_SECONDS = 5.0


def weight(execution: Execution) -> tuple[int, int, int]:
    schedule = execution.schedule
    return len(schedule.turns), sum(map(bool, schedule.picks)), execution.steps


def symptom(execution: Execution) -> Hashable:
    """What must stay the same for a schedule to show the same bug."""
    if execution.verdict == Verdict.DATA_RACE:
        return execution.verdict, execution.races[0].field
    if execution.failure:
        thrown = execution.failure.chain[0]
        return thrown.class_name, next((frame for frame in thrown.stack if frame.application), None)
    return execution.verdict


def shrink(
    run: Callable[[Schedule], Execution],
    found: Execution,
    same: Callable[[Execution], Hashable] = symptom,
    stop: Callable[[], bool] = lambda: False,
) -> Execution:
    """The simplest execution found in which `same` gives what it gives for `found`."""
    best, wanted, deadline = found, same(found), time.monotonic() + MOST_SECONDS
    tried = {(found.schedule.turns, found.schedule.picks)}

    def improves(schedule: Schedule) -> bool:
        nonlocal best
        if schedule.solo and not schedule.begins_solo:  # it would all the same, and so it is run sooner
            schedule = _with(schedule, Turn(MAIN, schedule.solo), *schedule.turns)
        if (key := (schedule.turns, schedule.picks)) in tried:
            return False
        tried.add(key)
        execution = run(schedule)
        if better := same(execution) == wanted and weight(execution) < weight(best):
            best = execution
        return better

    before = None
    while best is not before:
        before = best
        for edits in _PASSES:
            position = 0
            while position < max(len(best.schedule.turns), len(best.schedule.picks)):
                for schedule in edits(best.schedule, position):
                    if stop() or time.monotonic() > deadline:
                        return best
                    if improves(schedule):
                        break
                else:
                    position += 1
    return best


def _with(schedule: Schedule, *turns: Turn) -> Schedule:
    return replace(schedule, turns=turns)


def _cut_the_end(schedule: Schedule, position: int) -> Iterator[Schedule]:
    """After the last turn no thread is preempted, so the shortest beginning that fails has few switches."""
    if position & (position - 1) == 0 or position < 16:
        yield _with(schedule, *schedule.turns[:position])


def _drop_a_thread(schedule: Schedule, position: int) -> Iterator[Schedule]:
    for thread in [turn.thread for turn in schedule.turns[position : position + 1]]:
        yield _with(schedule, *(turn for turn in schedule.turns if turn.thread != thread))


def _gather(schedule: Schedule, position: int) -> Iterator[Schedule]:
    """Within a stretch of turns, give each thread all its steps at once. Long stretches come first."""
    turns, length = schedule.turns, len(schedule.turns) - position
    while length >= 3:
        stretch = turns[position : position + length]
        for order in (stretch, stretch[::-1]):
            steps = dict.fromkeys((turn.thread for turn in order), 0)
            for turn in stretch:
                steps[turn.thread] += turn.steps
            gathered = [Turn(*each) for each in steps.items()][:: 1 if order is stretch else -1]
            if len(gathered) < length:
                yield _with(schedule, *turns[:position], *gathered, *turns[position + length :])
        length //= 2


def _join_with_next(schedule: Schedule, position: int) -> Iterator[Schedule]:
    """Make one turn of this and the same thread's next, in either place; or let it run on; or drop it."""
    if position >= len(schedule.turns):
        return
    before, turn, after = schedule.turns[:position], schedule.turns[position], schedule.turns[position + 1 :]
    gap = next((index for index, later in enumerate(after) if later.thread == turn.thread), None)
    if gap is not None:
        joined = Turn(turn.thread, turn.steps + after[gap].steps)
        yield _with(schedule, *before, joined, *after[:gap], *after[gap + 1 :])
        yield _with(schedule, *before, *after[:gap], joined, *after[gap + 1 :])
    yield _with(schedule, *before, Turn(turn.thread, UNTIL_BLOCKED), *after)
    yield _with(schedule, *before, *after)


def _run_others_through(schedule: Schedule, position: int) -> Iterator[Schedule]:
    """Stop here and let another thread run through: most bugs have this shape."""
    turns = schedule.turns
    if len(turns) > 24:
        return
    for thread in dict.fromkeys(turn.thread for turn in turns[position:]):
        yield _with(schedule, *turns[:position], Turn(thread, UNTIL_BLOCKED))
        yield _with(schedule, *turns[:position], Turn(thread, UNTIL_BLOCKED), *turns[position:])


def _stop_elsewhere(schedule: Schedule, position: int) -> Iterator[Schedule]:
    """Let this turn end at another step, and the next thread run through."""
    turns = schedule.turns[position:]
    if not 3 < len(turns) <= 24:
        return
    thread = turns[0].thread
    most = sum(turn.steps for turn in turns if turn.thread == thread)
    for other in list(dict.fromkeys(turn.thread for turn in turns if turn.thread != thread))[:3]:
        for steps in range(max(1, turns[0].steps - 4), min(most, turns[0].steps + 12)):
            yield _with(schedule, *schedule.turns[:position], Turn(thread, steps), Turn(other, UNTIL_BLOCKED))


def _usual_pick(schedule: Schedule, position: int) -> Iterator[Schedule]:
    picks = schedule.picks
    if position < len(picks) and picks[position]:
        yield replace(schedule, picks=(*picks[:position], 0, *picks[position + 1 :]))


_PASSES = (
    _cut_the_end,
    _drop_a_thread,
    _gather,
    _join_with_next,
    _run_others_through,
    _stop_elsewhere,
    _usual_pick,
)
