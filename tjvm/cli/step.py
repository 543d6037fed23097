"""`tjvm step`: run a program one move at a time, as its scheduler."""

import os
import sys
from typing import BinaryIO

import click

from tjvm.cli.target import TargetCommand
from tjvm.launch import LaunchError, parse_target
lazy from tjvm.explore.job import Job
lazy from tjvm.explore.options import Options
lazy from tjvm.explore.witness import Witness, is_witness
lazy from tjvm.teach.stepper import Stepper
lazy from tjvm.teach.stepping import Stepping
lazy from tjvm.teach.terminal import converse

_EXAMPLES = """\b
TARGET is what `java` takes. Assertions are on, and side effects are held back
as in `tjvm explore`. When input is not a terminal, commands are read from it,
one to a line; `help` lists them.

\b
Examples:
  tjvm step App.java
  tjvm step App.witness
  tjvm step --memory weak -cp out Main
  printf 'run\\nfind\\nend\\nwhy\\n' | tjvm step App.java"""


@click.command("step", cls=TargetCommand, epilog=_EXAMPLES, target_name="TARGET [ARGS]... | WITNESS")
@click.option(
    "--memory", type=click.Choice(["sc", "weak"]), default="sc", help="With weak, you choose what reads see."
)
@click.option(
    "--races", type=click.Choice(["report", "ignore"]), default="report", help="Whether a data race is a bug."
)
@click.option("--input", "stdin", type=click.File("rb"), help="Give the program this file as its input.")
@click.option("--plain", is_flag=True, help="Use plain lines, as when input is not a terminal.")
def command(memory: str, races: str, stdin: BinaryIO | None, plain: bool, words: tuple[str, ...]) -> None:
    """Step through a program's threads, forwards and back."""
    if len(words) == 1 and (words[0].endswith(".witness") or is_witness(words[0])):
        stepping = Stepping.of_witness(Witness.load(words[0]), os.path.basename(words[0]))
    else:
        target = parse_target(words)
        if not target.main:
            raise LaunchError("name a program or a witness to step through")
        options = Options(races=races == "report", memory=memory, stdin=stdin.read() if stdin else b"")
        stepping = Stepping(Stepper(Job(target, options)), os.path.basename(target.main))
    sys.exit(converse(stepping, plain))
