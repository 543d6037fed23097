"""What `explore` and `replay` share: their options for output, and the printing of a result."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from tjvm.cli.messages import complain

if TYPE_CHECKING:
    from tjvm.api.result import Result

Command = TypeVar("Command", bound=Callable[..., None])

SIDE_EFFECTS = ("files", "network", "subprocesses")


def _side_effects(_ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]) -> frozenset[str]:
    kinds = frozenset(kind.strip().lower() for text in given for kind in text.split(","))
    if unknown := kinds.difference(SIDE_EFFECTS):
        raise click.BadParameter(f"{min(unknown)!r} is not one of {', '.join(SIDE_EFFECTS)}.")
    return kinds


def destination(_ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
    """Better to hear of a wrong folder before the search than after it."""
    if path and not path.exists() and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise click.BadParameter(f"cannot write into the folder {str(path.parent)!r}.")
    return path


def _page(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path and path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{str(path)!r} exists and is not a web page, so it will not be overwritten.")
    return destination(ctx, param, path)


FILE_TO_WRITE = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


def report_options(command: Command) -> Command:
    """Gives the command `allow`, and `as_json`, `html` and `full` for `show`."""
    for option in (
        click.option(
            "--allow",
            multiple=True,
            metavar="KINDS",
            callback=_side_effects,
            help=f"Let side effects through: {', '.join(SIDE_EFFECTS)}, joined by commas.",
        ),
        click.option("--full", is_flag=True, help="Leave no line out of the schedule."),
        click.option("--html", type=FILE_TO_WRITE, callback=_page, help="Also write the report as a web page."),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."),
    ):
        command = option(command)
    return command


def show(result: Result, as_json: bool, html: Path | None, full: bool) -> NoReturn:
    if html:
        try:
            html.write_text(result.html(full=full), encoding="utf-8")
        except OSError as error:
            complain(f"cannot write {html}: {error.strerror}")
    if as_json:
        print(json.dumps(result.to_json(full=full)))
    else:
        on_terminal = sys.stdout.isatty()
        colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        width = [shutil.get_terminal_size().columns] if on_terminal else []
        text = result.text(*width, colour=colour, full=full)
        sys.stdout.buffer.write(f"{text}\n".encode(sys.stdout.encoding, errors="replace"))
    sys.exit(0 if result.ok else 1)
