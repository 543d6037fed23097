"""`tjvm explore`: search a program's schedules for a bug."""

import math
import os
from pathlib import Path
from typing import Any

import click

from tjvm.cli.junit import show_tests
from tjvm.cli.messages import complain
from tjvm.cli.numbers import Count
from tjvm.cli.progress import Progress
from tjvm.cli.reporting import FILE_TO_WRITE, allowed, destination, report_options, show, side_effect_options
from tjvm.cli.target import TargetCommand
from tjvm.launch import LaunchError, parse_target
lazy from tjvm import api
lazy from tjvm.explore.witness import check_destination

_EXAMPLES = """\b
TARGET is what `java` takes. Assertions are on. Files that the program writes
go to a scratch overlay, and the network and subprocesses are refused.

\b
Examples:
  tjvm explore App.java
  tjvm explore --timeout 60 -cp 'lib/*:out' com.example.Main
  tjvm explore --html bug.html --memory weak App.java
  tjvm explore --strategy exhaustive --outcomes App.java
  tjvm explore --junit com.example.CacheTest -cp 'out:lib/*'

The exit status is 0 if nothing was found, 1 for a bug, and 2 if the program could not run."""


def _seconds(_ctx: click.Context, _param: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and (math.isnan(seconds) or seconds <= 0):
        raise click.BadParameter("give a number of seconds above 0.")
    return seconds


@click.command("explore", cls=TargetCommand, epilog=_EXAMPLES)
@click.option(
    "--timeout",
    type=float,
    callback=_seconds,
    metavar="S",
    help="Search for S seconds (10, unless --schedules is given).",
)
@click.option("--schedules", type=Count(), metavar="N", help="Run at most N schedules.")
@click.option(
    "--seed", type=int, default=0, metavar="N", help="Try other schedules. A seed repeats its search."
)
@click.option(
    "--strategy",
    type=click.Choice(["auto", "random", "pct", "pos", "exhaustive"]),
    default="auto",
    help="How to choose schedules; auto mixes the others.",
)
@click.option(
    "--memory", type=click.Choice(["sc", "weak"]), default="sc", help="With weak, reads may see stale values."
)
@click.option(
    "--races", type=click.Choice(["report", "ignore"]), default="report", help="Whether a data race is a bug."
)
@click.option(
    "--preemptions",
    type=Count(least=0),
    metavar="N",
    help="Check every schedule that has at most N pre-emptions.",
)
@click.option("--outcomes", is_flag=True, help="List each distinct output, with a witness in MAIN.outcomes/.")
@click.option("--max-steps", type=Count(), metavar="N", help="Cut a schedule off after N steps.")
@click.option(
    "-j",
    "--jobs",
    type=Count(most=1024),
    default=lambda: len(os.sched_getaffinity(0)),
    metavar="N",
    help="Search in N processes (one for each core).",
)
@click.option("--cluster", metavar="ADDRESS", help="Share the search with this Dask scheduler's workers.")
@click.option(
    "--witness", type=FILE_TO_WRITE, callback=destination, help="Save a bug's witness here (MAIN.witness)."
)
@click.option(
    "--junit",
    multiple=True,
    metavar="CLASS[#METHOD]",
    help="Search these JUnit tests, in place of a main class.",
)
@click.option(
    "--junit-xml", type=FILE_TO_WRITE, callback=destination, help="Also write their results as JUnit XML."
)
@report_options
@side_effect_options
def command(
    races: str,
    allow_network: bool,
    allow_subprocesses: bool,
    witness: Path | None,
    junit: tuple[str, ...],
    junit_xml: Path | None,
    as_json: bool,
    html: Path | None,
    full: bool,
    words: tuple[str, ...],
    **settings: Any,
) -> None:
    """Search a program's schedules for a concurrency bug."""
    if witness:
        check_destination(witness)
    given = {name: value for name, value in settings.items() if value is not None}
    if junit_xml and not junit:
        raise click.UsageError("--junit-xml needs --junit CLASS.")
    if junit and given["outcomes"]:
        raise click.UsageError("--outcomes needs a main class, not --junit.")
    if "preemptions" in given:
        if given["strategy"] not in ("auto", "exhaustive"):
            raise click.UsageError("--preemptions bounds the exhaustive strategy only.")
        given["strategy"] = "exhaustive"
    target = parse_target(words, needs_main=not junit)
    if junit and target.main:
        raise click.UsageError(f"--junit takes the place of a main class, so leave out {target.main}.")
    allow = allowed(network=allow_network, subprocesses=allow_subprocesses)
    with Progress() as progress:
        given |= {"races": races == "report", "allow": allow, "progress": progress, "warn": progress.warn}
        tests = dict(api.explore_tests(target, *junit, **given)) if junit else {}
        results = list(tests.values()) or [api.explore(target, stdin=None, **given)]
    for number, result in enumerate(result for result in results if result.witness):
        try:
            result.save(None if number else witness)
        except LaunchError as error:  # the report is still worth having
            complain(str(error))
    if outcomes := results[0].outcomes:
        try:
            results[0].save_outcomes((witness or Path(outcomes[0].witness.name)).with_suffix(".outcomes"))
        except LaunchError as error:
            complain(str(error))
    if junit:
        show_tests(tests, junit_xml, as_json, html, full)
    show(results[0], as_json, html, full)
