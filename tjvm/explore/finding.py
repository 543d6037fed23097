"""From a job to a shrunk witness: the course of `tjvm explore`."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from tjvm.explore.job import Station
from tjvm.explore.model import Execution
from tjvm.explore.options import SAMPLING_STRATEGIES
from tjvm.explore.sampling import Sampler
from tjvm.explore.search import Search
from tjvm.explore.shrink import shrink, symptom
from tjvm.explore.witness import Witness
from tjvm.launch.errors import LaunchError


def run_search(search: Search) -> None:
    """Search in the way that the plan names, until the search is over."""
    if search.plan.strategy not in SAMPLING_STRATEGIES:
        raise LaunchError(f"there is no strategy {search.plan.strategy!r}")
    Sampler(search, search.plan.strategy).run()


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
