"""Styled lines. Every string comes in through `line`, which takes it as text: never as markup or escapes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Span, Text

from tjvm.explore.report.document import printable

Part = str | Text | tuple[str, str]  # a pair is a text and its style

BOLD, FAINT, GOOD, ALARM, KEY = "bold", "dim", "bold green", "bold indian_red1", "bold cyan"
CHANGED = "bold reverse"
_THREAD_COLOURS = ("sky_blue1", "orchid1", "chartreuse2", "khaki1", "light_slate_blue", "aquamarine1")


class Pane(NamedTuple):
    title: str
    lines: Sequence[Text]
    focus: int | None = None  # the line to bring into sight
    wraps: bool = True


def line(*parts: Part, style: str = "") -> Text:
    """A screen takes a thousand of these, and this is several times as fast as `Text.assemble`."""
    plain = ""
    spans: list[Span] = []
    for part in parts:
        start = len(plain)
        if isinstance(part, str):
            plain += printable(part)
        elif isinstance(part, tuple):
            plain += printable(part[0])
            spans += [Span(start, len(plain), part[1])] if part[1] else ()
        else:
            plain += part.plain
            spans += [Span(start + begin, start + end, look) for begin, end, look in part.spans]
    return Text(plain, style, end="", spans=spans)


def joined(separator: str, parts: Iterable[Part]) -> Text:
    return line(*[piece for part in parts for piece in (separator, part)][1:])


def faint(text: str) -> Text:
    return line((text, FAINT))


def thread_style(number: int) -> str:
    return f"bold {_THREAD_COLOURS[(number - 1) % len(_THREAD_COLOURS)]}"


def table(rows: Sequence[Sequence[Part]], widest: int = 28) -> list[Text]:
    """Columns line up, except that a cell of more than `widest` pushes its neighbours along."""
    cells = [[part if isinstance(part, Text) else line(part) for part in row] for row in rows]
    widths: dict[int, int] = {}
    for row in cells:
        for column, cell in enumerate(row[:-1]):
            widths[column] = max(widths.get(column, 0), min(cell.cell_len, widest))

    def padded(row: list[Text]) -> Iterator[Part]:
        for column, cell in enumerate(row[:-1]):
            yield from (cell, " " * (max(widths[column] - cell.cell_len, 0) + 2 * bool(widths[column])))
        yield row[-1]

    return [line(*padded(row)) for row in cells]
