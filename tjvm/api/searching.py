"""Search a program's schedules for a bug."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from tjvm.api.program import Program, as_bytes, target_of
from tjvm.api.result import Outcome, Result
from tjvm.explore.crew import Crew
from tjvm.explore.finding import make_witness, run_search
from tjvm.explore.job import Job, Start
from tjvm.explore.options import Options
from tjvm.explore.report.coverage import seconds
from tjvm.explore.report.document import counted, say
from tjvm.explore.search import DEFAULT_SECONDS, MOST_OUTCOMES, Plan, Search
from tjvm.explore.shrink import MOST_SECONDS
from tjvm.explore.tally import result_of

if TYPE_CHECKING:
    from tjvm.explore.junit.discovery import Test


def explore(
    program: Program,
    *,
    timeout: float | None = None,
    schedules: int | None = None,
    seed: int = 0,
    strategy: Literal["auto", "random", "pct", "pos", "exhaustive"] = "auto",
    memory: Literal["sc", "weak"] = "sc",
    races: bool = True,
    preemptions: int | None = None,
    outcomes: bool = False,
    max_steps: int = Options.max_steps,
    stdin: str | bytes | None = b"",
    allow: Iterable[str] = (),
    test: Test | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Callable[[Search], None] | None = None,
    warn: Callable[[str], None] | None = None,
) -> Result:
    """Search until a bug is found or a budget is spent; with neither budget given, for ten seconds.

    With `stdin=None` the program gets this process's input, read when it first asks for any.
    `preemptions` bounds the exhaustive strategy. With `outcomes`, the search goes on past failures, and the
    result lists each distinct output.
    With a `test`, that runs in place of the main method: see `explore_tests`.
    `progress` is called about ten times a second, and may call the search's `stop`. `warn` hears of lost
    workers, on any thread. Raises LaunchError if the program cannot run."""
    if memory not in ("sc", "weak"):
        raise ValueError(f'memory must be "sc" or "weak", not {memory!r}')
    if preemptions is not None and (preemptions < 0 or strategy != "exhaustive"):
        raise ValueError('preemptions takes a number from 0 up, and strategy="exhaustive"')
    if timeout is None and schedules is None:
        timeout = DEFAULT_SECONDS
    given = None if stdin is None else as_bytes(stdin)
    options = Options(
        races, memory, max_steps=max_steps, stdin=given, allow=frozenset(allow), outcomes=outcomes
    )
    plan = Plan(strategy, seed, timeout, schedules, preemptions=preemptions)
    job = Job(target_of(program), options)
    if test:  # as under a test runner, threads that the test leaves behind do not count
        job = Job(job.target, replace(options, ends_with_main=True), Start("junit", tuple(test)))
    with Crew(job, jobs, cluster, warn) as crew:
        search = Search(crew, plan, progress=progress)
        run_search(search)
        crew.dismiss_workers()
        return conclude(search)


def conclude(search: Search) -> Result:
    """The result of a search that is over, with what it found shrunk and recorded."""
    coverage, station = search.coverage, search.crew.station
    if search.outcomes:
        return _list_outcomes(search)
    if not search.worst:
        return Result(coverage, options=station.job.options)
    witness = make_witness(station, search.worst)
    effort = f"{counted(coverage.schedules, 'schedule')} and {seconds(coverage.seconds)}"
    if search.failure:
        closing = say("Found in {}.", effort)
    else:
        closing = say("In {}, the race led to no other failure, but it is a bug all the same.", effort)
    return Result(replace(coverage, exhaustive=False), witness, closing=(closing,))


def _list_outcomes(search: Search) -> Result:
    """Failures come first. The time for shrinking is shared among all."""
    coverage, station = search.coverage, search.crew.station
    deadline = time.monotonic() + MOST_SECONDS
    found = sorted(
        search.outcomes.values(), key=lambda each: (not each.execution.failed, each.execution.output)
    )
    outcomes = tuple(
        Outcome(make_witness(station, execution, result_of, lambda: time.monotonic() > deadline), count)
        for execution, count in found
    )
    if len(outcomes) >= MOST_OUTCOMES:
        coverage.notes += (f"The search stops at {MOST_OUTCOMES:,} outcomes.",)
    race = make_witness(station, search.race) if search.race else None
    worst = outcomes[0].witness if found[0].execution.failed else race
    return Result(coverage, worst, options=station.job.options, outcomes=outcomes)
