"""From a job to a shrunk witness: the course of `tjvm explore`."""

from collections.abc import Callable, Hashable

from tjvm.explore.job import Station
from tjvm.explore.model import Execution
from tjvm.explore.options import SAMPLING_STRATEGIES
from tjvm.explore.sampling import Sampler
from tjvm.explore.search import Search
from tjvm.explore.shrink import shrink, symptom
from tjvm.explore.witness import Witness
from tjvm.launch.errors import LaunchError
lazy from tjvm.explore.systematic.prover import Prover

_FIRST_SAMPLE = 24  # schedules, which also warm the session up and find most of the races
_FIRST_PROOF = 5_000  # steps


def run_search(search: Search) -> None:
    """Search in the way that the plan names, until the search is over."""
    plan = search.plan
    if plan.strategy == "exhaustive":
        Prover(search).run()
    elif plan.strategy not in SAMPLING_STRATEGIES:
        raise LaunchError(f"there is no strategy {plan.strategy!r}")
    elif plan.strategy == "auto" and not plan.prefix.turns:
        _sample_and_prove(search)
    else:
        Sampler(search, plan.strategy).run()


def _sample_and_prove(search: Search) -> None:
    """In turns that grow, the sampler's faster, since a proof that has not come soon is unlikely to come."""
    sampler, schedules, work = Sampler(search, "auto"), _FIRST_SAMPLE, _FIRST_PROOF
    sampler.run(schedules)
    if search.over:  # as it is for most bugs, which then need not wait for the prover to be imported
        return
    prover = Prover(search, at_home=True)
    while not search.over and (search.outcomes or not search.worst):
        prover.run(work)
        if prover.is_hopeless or prover.is_finished:
            break
        schedules, work = 4 * schedules, 2 * work
        sampler.run(schedules)
    sampler.run()


def make_witness(
    station: Station,
    found: Execution,
    same: Callable[[Execution], Hashable] = symptom,
    stop: Callable[[], bool] = lambda: False,
) -> Witness:
    """Shrink an execution, which any station of the job may have run, and record it on this one."""
    session = station.session
    simplest = shrink(session.run, found, same, stop)
    recorded = session.run(simplest.schedule, record=True)
    if same(recorded) != same(found):
        raise LaunchError(
            f"one schedule ended in {found.verdict}, but in {recorded.verdict} when it was run again; "
            "the program depends on something outside tjvm that changed meanwhile"
        )
    return Witness.of(station, recorded)
