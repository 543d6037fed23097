"""`tjvm replay`: run a witness's schedule again."""

from pathlib import Path

import click

from tjvm.cli.reporting import allowed, report_options, show, side_effect_options
lazy from tjvm import api

_EXAMPLES = """\b
A witness holds the program's classes. To try its schedule on code that you
have changed, name that code with -cp or as PROGRAM, a .java file or a jar.

\b
Examples:
  tjvm replay App.witness
  tjvm replay --html bug.html App.witness
  tjvm replay App.witness App.java
  tjvm replay -cp target/classes App.witness

The exit status is 0 if nothing failed, 1 for a bug, and 2 if the witness could not run."""


@click.command("replay", epilog=_EXAMPLES)
@click.option("-cp", "-classpath", "--class-path", "class_path", metavar="PATH", help="Use these classes.")
@report_options
@side_effect_options
@click.argument("witness", type=click.Path(readable=False))
@click.argument("program", type=click.Path(readable=False), required=False)
def command(
    witness: str,
    program: str | None,
    class_path: str | None,
    as_json: bool,
    html: Path | None,
    full: bool,
    **side_effects: bool,
) -> None:
    """Run a witness's schedule again."""
    result = api.replay(witness, class_path=class_path, program=program, allow=allowed(**side_effects))
    show(result, as_json, html, full)
