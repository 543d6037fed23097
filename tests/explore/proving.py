"""Complete searches, without the shrinking and recording that the API adds."""

from tjvm.api.program import target_of
from tjvm.explore.crew import Crew
from tjvm.explore.finding import run_search
from tjvm.explore.job import Job
from tjvm.explore.options import Options
from tjvm.explore.search import Plan, Search


def all_executions(words, memory="sc", jobs=1):
    """One for each outcome."""
    options = Options(races=False, memory=memory, stdin=b"", outcomes=True)
    with Crew(Job(target_of(words), options), jobs) as crew:
        run_search(search := Search(crew, Plan("exhaustive", seconds=120)))
    assert search.coverage.exhaustive, search.coverage
    return [execution for execution, _ in search.outcomes.values()]
