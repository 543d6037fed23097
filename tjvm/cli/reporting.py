"""What `explore` and `replay` share: their options for output, and the printing of a result."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from tjvm.cli.messages import complain
lazy from tjvm.explore.report.terminal import DEFAULT_WIDTH

if TYPE_CHECKING:
    from tjvm.api.result import Result


def allowed(**flags: bool) -> frozenset[str]:
    return frozenset(name.removeprefix("allow_") for name, given in flags.items() if given)


def side_effect_options[Command: Callable[..., None]](command: Command) -> Command:
    """Gives the command `allow_network` and `allow_subprocesses`, for `allowed`."""
    for kind, what in (("subprocesses", "start other programs"), ("network", "use the network")):
        command = click.option(f"--allow-{kind}", is_flag=True, help=f"Let the program {what}.")(command)
    return command


def destination(_ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
    """Better to hear of a wrong folder before the search than after it."""
    if path and not path.exists() and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise click.BadParameter(f"cannot write into the folder {str(path.parent)!r}.")
    return path


def _page(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path and path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(
            f"{str(path)!r} exists and is not a web page, so it will not be overwritten."
        )
    return destination(ctx, param, path)


FILE_TO_WRITE = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


def report_options[Command: Callable[..., None]](command: Command) -> Command:
    """Gives the command `as_json`, `html` and `full` for `show`."""
    for option in (
        click.option("--full", is_flag=True, help="Leave no line out of the schedule."),
        click.option(
            "--html", type=FILE_TO_WRITE, callback=_page, help="Also write the report as a web page."
        ),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else."),
    ):
        command = option(command)
    return command


def write_page(result: Result, html: Path | None, full: bool) -> None:
    if html:
        try:
            html.write_text(result.html(full=full), encoding="utf-8")
        except OSError as error:
            complain(f"cannot write {html}: {error.strerror}")


def show(result: Result, as_json: bool, html: Path | None, full: bool) -> NoReturn:
    write_page(result, html, full)
    if as_json:
        print(json.dumps(result.to_json(full=full)))
    else:
        print_text(result.text(terminal_width(), colour=wants_colour(), full=full))
    sys.exit(0 if result.ok else 1)


def terminal_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else DEFAULT_WIDTH


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_text(text: str) -> None:
    sys.stdout.buffer.write(f"{text}\n".encode(sys.stdout.encoding, errors="replace"))
