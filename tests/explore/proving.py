"""Complete searches, without the shrinking and recording that the API adds."""

from tests.support import execute, jdk
from tjvm.api.program import target_of
from tjvm.explore.crew import Crew
from tjvm.explore.finding import run_search
from tjvm.explore.job import Job
from tjvm.explore.options import Options
from tjvm.explore.search import Plan, Search


def compile_into(folder, source):
    (folder / "Programs.java").write_text(source)
    compiled = execute([jdk() / "javac", "Programs.java"], cwd=folder)
    assert compiled.status == 0, compiled
    return folder


def complete_search(words, memory="sc", jobs=1):
    options = Options(races=False, memory=memory, stdin=b"", outcomes=True)
    with Crew(Job(target_of(words), options), jobs) as crew:
        run_search(search := Search(crew, Plan("exhaustive", seconds=120)))
    assert search.coverage.exhaustive, search.coverage
    return search


def all_executions(words, memory="sc", jobs=1):
    """One for each outcome."""
    return [execution for execution, _ in complete_search(words, memory, jobs).outcomes.values()]
