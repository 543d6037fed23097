"""`tjvm run`: run a program, as `java` does."""

import os
import sys

import click

from tjvm import __version__
from tjvm.cli.numbers import Count
from tjvm.cli.target import TargetCommand
from tjvm.launch import parse_target
lazy from tjvm.api import run_attached
lazy from tjvm.library import version
lazy from tjvm.vm import Settings

TRACE_KINDS = ("load", "init", "lock", "switch", "tlab", "gc")

_EXAMPLES = """\b
TARGET is what `java` takes. Of its options, the usual ones are:
  -cp PATH    folders and jars, joined by ':'    -ea      check assertions
  -DKEY=VAL   set a system property              -Xint    turn the JIT off
  -Xmx512m    limit the heap                     -Xss1m   limit each stack

\b
Examples:
  tjvm run App.java
  tjvm run -cp 'lib/*:out' com.example.Main input.txt
  tjvm run --seed 7 -ea -jar app.jar
  tjvm run --trace init,lock App.java

The exit status is the program's, or 3 if it deadlocks."""


def _trace_kinds(_ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]) -> frozenset[str]:
    kinds = {kind.strip().lower() for text in given for kind in text.split(",")}
    if unknown := kinds - {*TRACE_KINDS, "all"}:
        raise click.BadParameter(f"{min(unknown)!r} is not one of {', '.join(TRACE_KINDS)} or all.")
    return frozenset(TRACE_KINDS if "all" in kinds else kinds)


@click.command("run", cls=TargetCommand, epilog=_EXAMPLES)
@click.option("--seed", type=int, metavar="N", help="Fix the interleaving, the clock and the hashes.")
@click.option(
    "--procs",
    type=Count(most=1024),
    default=lambda: len(os.sched_getaffinity(0)),
    metavar="N",
    help="Run busy threads in up to N processes. The default is one for each usable core.",
)
@click.option("--stats", is_flag=True, help="Afterwards, print what the VM did.")
@click.option(
    "--trace",
    multiple=True,
    metavar="KINDS",
    callback=_trace_kinds,
    help=f"Narrate events: {', '.join(TRACE_KINDS)} or all, joined by commas.",
)
@click.option("--gc-stress", is_flag=True, help="Collect at every allocation, to test the VM.")
@click.option("--jit-stress", is_flag=True, help="Compile at once and spill often, to test the VM.")
def command(
    seed: int | None,
    procs: int,
    stats: bool,
    trace: frozenset[str],
    gc_stress: bool,
    jit_stress: bool,
    words: tuple[str, ...],
) -> None:
    """Run a Java program."""
    target = parse_target(words)
    if target.show_version:
        click.echo(_version_text(), err=not {"--version", "--show-version"} & set(words))
    if target.main:
        settings = Settings(
            seed=seed, procs=procs, stats=stats, trace=trace, gc_stress=gc_stress, jit_stress=jit_stress
        )
        sys.exit(run_attached(target, settings))


def _version_text() -> str:
    """Scripts pick the Java version out of the first line of `java -version`, so that line has its form."""
    library = version()
    return f'openjdk version "{library}"\ntjvm {__version__}, on the OpenJDK {library} class library'
