"""`tjvm explore`: search a program's schedules for a bug."""

import json
import sys

import click

from tjvm.cli.target import TargetCommand
from tjvm.launch import parse_target


@click.command("explore", cls=TargetCommand)
@click.option("--json", "as_json", is_flag=True)
@click.option("--timeout", type=float, default=10)
@click.option("--schedules", type=int)
@click.option("--seed", type=int, default=0)
@click.option("-j", "jobs", type=int, default=1)
@click.option("--strategy", default="auto")
@click.option("--memory", default="sc")
@click.option("--races", default="report")
@click.option("--witness")
def command(as_json, timeout, schedules, seed, jobs, strategy, memory, races, witness, words):  # type: ignore[no-untyped-def]
    """Search a program's schedules for a concurrency bug."""
    from tjvm.api.result import Result
    from tjvm.explore.crew import Crew
    from tjvm.explore.finding import make_witness, run_search
    from tjvm.explore.job import Job
    from tjvm.explore.options import Options
    from tjvm.explore.search import Plan, Search

    job = Job(parse_target(words), Options(races=races == "report", memory=memory))
    with Crew(job, jobs, warn=lambda text: print(text, file=sys.stderr)) as crew:
        search = Search(crew, Plan(strategy, seed, timeout, schedules))
        run_search(search)
        found = search.worst and make_witness(crew.station, search.worst)
    result = Result(search.coverage, found, found and found.save(witness))
    print(json.dumps(result.to_json()) if as_json else result.report)
    sys.exit(bool(found))
