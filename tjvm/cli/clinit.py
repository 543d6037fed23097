"""`tjvm clinit`: find and prove a library's class-initialisation races."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from tjvm.cli.messages import complain, printable
from tjvm.cli.numbers import Count
from tjvm.launch.classpath import split_class_path
from tjvm.launch.errors import LaunchError
lazy from tjvm.api.hunting import hunt

_EXAMPLES = """\b
Examples:
  tjvm clinit library.jar
  tjvm clinit -cp 'lib/*' target/classes
  tjvm clinit --baseline clinit.json --update-baseline target/classes
  tjvm clinit --baseline clinit.json target/classes

The exit status is 0 if nothing new was found, 1 if something was, and 2 if it could not run."""


@click.command("clinit", epilog=_EXAMPLES)
@click.option(
    "-cp", "-classpath", "--class-path", "class_path", metavar="PATH", help="What the classes depend on."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--baseline", type=click.Path(dir_okay=False), help="Leave out the findings that this file lists."
)
@click.option("--update-baseline", is_flag=True, help="Write every finding to the baseline file instead.")
@click.option(
    "--witnesses",
    type=click.Path(file_okay=False),
    default="tjvm-witnesses",
    show_default=True,
    help="Where to save witnesses.",
)
@click.option("-j", "jobs", type=Count(most=1024), metavar="N", help="Use N processes.  [default: the cores]")
@click.option("--cluster", metavar="ADDRESS", help="Share the work with a Dask cluster.")
@click.argument("subjects", metavar="JAR_OR_DIR...", nargs=-1, required=True, type=click.Path(exists=True))
def command(
    class_path: str | None,
    as_json: bool,
    baseline: str | None,
    update_baseline: bool,
    witnesses: str,
    jobs: int | None,
    cluster: str | None,
    subjects: tuple[str, ...],
) -> None:
    """Find and prove class-initialisation races in jars."""
    if update_baseline and not baseline:
        raise click.UsageError("--update-baseline needs --baseline FILE.")
    with _progress_bar() as progress:
        result = hunt(
            *subjects,
            class_path=split_class_path(class_path) if class_path else (),
            baseline=baseline if baseline and (not update_baseline or os.path.exists(baseline)) else None,
            witnesses=None if update_baseline else witnesses,
            jobs=jobs or len(os.sched_getaffinity(0)),
            cluster=cluster,
            progress=progress,
            warn=complain,
        )
    print(json.dumps(result.to_json()) if as_json else "\n".join(map(printable, result.report.split("\n"))))
    if result.outcome.interrupted and (update_baseline or not result.new):
        raise LaunchError("interrupted before the end" + ", so the baseline is as it was" * update_baseline)
    if baseline and update_baseline:
        result.save_baseline(baseline)
    sys.exit(bool(result.new) and not update_baseline)


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("")
        yield lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)
