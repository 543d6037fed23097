"""Styled lines. Every string comes in through `line`, which takes it as text: never as markup or escapes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from tjvm.explore.report.document import printable

Part = str | Text | tuple[str, str]  # a pair is a text and its style

BOLD, FAINT, GOOD, ALARM, KEY = "bold", "dim", "bold green", "bold red", "bold cyan"
CHANGED = "bold reverse"
_THREAD_COLOURS = ("cyan", "magenta", "yellow", "green", "bright_blue", "bright_red")


class Pane(NamedTuple):
    title: str
    lines: Sequence[Text]
    focus: int | None = None  # the line to bring into sight
    wraps: bool = True


def line(*parts: Part, style: str = "") -> Text:
    made = Text(style=style, end="")
    for part in parts:
        if isinstance(part, Text):
            made.append_text(part)
        else:
            text, part_style = (part, "") if isinstance(part, str) else part
            made.append(printable(text), part_style or None)
    return made


def joined(separator: str, parts: Iterable[Part]) -> Text:
    return Text(separator, end="").join(map(line, parts))


def faint(text: str) -> Text:
    return line((text, FAINT))


def thread_style(number: int) -> str:
    return f"bold {_THREAD_COLOURS[(number - 1) % len(_THREAD_COLOURS)]}"


def table(rows: Sequence[Sequence[Part]], widest: int = 28) -> list[Text]:
    """Columns line up, except that a cell of more than `widest` pushes its neighbours along."""
    cells = [[line(part) for part in row] for row in rows]
    widths: dict[int, int] = {}
    for row in cells:
        for column, cell in enumerate(row[:-1]):
            widths[column] = max(widths.get(column, 0), min(cell.cell_len, widest))
    for row in cells:
        for column, cell in enumerate(row[:-1]):
            cell.append(" " * (max(widths[column] - cell.cell_len, 0) + 2 * bool(widths[column])))
    return [line(*row) for row in cells]
