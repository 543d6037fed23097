"""Judging a fix: the lesson's own harness runs it, and the explorer looks for a schedule that fails."""

from typing import NamedTuple

from tjvm.classfile.parser import parse
from tjvm.classfile.pool import METHOD
from tjvm.explore.crew import Crew
from tjvm.explore.finding import make_witness, run_search
from tjvm.explore.job import Job
from tjvm.explore.search import Coverage, Plan, Search
from tjvm.explore.witness import Witness

PLAN = Plan(seconds=60, schedules=1500)
"""The count comes first, so that a busy machine gives the same verdict."""

_ENDS_THE_PROGRAM = {
    ("java/lang/System", "exit"),
    ("java/lang/Runtime", "exit"),
    ("java/lang/Runtime", "halt"),
}


class Judgement(NamedTuple):
    coverage: Coverage
    witness: Witness | None = None
    objection: str = ""  # to a program that never fails, but does not get to the harness's end either

    @property
    def passed(self) -> bool:
        return not (self.witness or self.objection)


class Judge:
    def __init__(self) -> None:
        self._search: Search | None = None

    def stop(self) -> None:
        if self._search:
            self._search.stop()

    def judge(self, job: Job) -> Judgement:
        with Crew(job) as crew:
            self._search = search = Search(crew, PLAN)
            run_search(search)
            if search.worst:
                return Judgement(search.coverage, make_witness(crew.station, search.worst))
            return Judgement(search.coverage, None, _objection(search.coverage, crew))


def _objection(coverage: Coverage, crew: Crew) -> str:
    files = crew.station.session.loaded_files()
    if any(_ends_the_program(content) for path, content in files.items() if path.endswith(".class")):
        return "the program can exit before the harness has checked its work."
    if coverage.interrupted:
        return "the search was stopped before it could tell."
    if coverage.bounded or not coverage.schedules:
        return "under some schedules the program does not come to an end."
    return ""


def _ends_the_program(content: bytes) -> bool:
    pool = parse(content).pool
    calls = (pool.member(index) for index, tag in enumerate(pool.tags) if tag == METHOD)
    return any((pool.class_name(owner), name) in _ENDS_THE_PROGRAM for owner, name, _ in calls)
