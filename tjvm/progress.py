"""A progress bar for the things that tjvm builds once."""

import sys
from collections.abc import Callable

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn


def shown(doing: str, build: Callable[[], bytes]) -> Callable[[], bytes]:
    """`build`, with a bar on the terminal, if there is one, for as long as it takes."""

    def build_with_bar() -> bytes:
        if not sys.stderr.isatty():
            return build()
        columns = TextColumn(f"First run: {doing}"), BarColumn(), TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            progress.add_task(doing, total=None)
            return build()

    return build_with_bar
