"""Lays a report out as lines of text, with or without colour."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tjvm.explore.report.case import location
from tjvm.explore.report.document import (
    Block,
    Document,
    Paragraph,
    Quote,
    Row,
    Stack,
    Text,
    Timeline,
    clipped,
    printable,
)

DEFAULT_WIDTH = 110
_WIDEST_PROSE = 100
_WIDEST_LANE = 64
_NARROWEST_LANE = 34  # narrower lanes overlap, which works because each row is one thread's alone

# Select Graphic Rendition codes of ECMA-48.
_BOLD, _FAINT = "1", "2"
_STYLES = {"plain": "", "name": _BOLD, "faint": _FAINT, "alarm": "1;31"}
_THREAD_STYLES = ("1;36", "1;35", "1;33", "1;32", "1;34")


class Piece(NamedTuple):
    text: str
    style: str = ""


Line = list[Piece]


def render(document: Document, width: int = DEFAULT_WIDTH, colour: bool = False) -> str:
    lines = _Layout(document, max(width, 40)).lines()
    return "\n".join("".join(_painted(piece, colour) for piece in line).rstrip() for line in lines)


def _painted(piece: Piece, colour: bool) -> str:
    return f"\x1b[{piece.style}m{piece.text}\x1b[m" if colour and piece.style else piece.text


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def _length(line: Line) -> int:
    return sum(_cells(piece.text) for piece in line)


def _wrapped(pieces: Iterable[Piece], width: int, first: Line, rest: Line) -> Iterator[Line]:
    """Lines break at spaces alone, so that a name is never cut in two and can be searched for."""
    words: list[Line] = [[]]
    for text, style in pieces:
        for number, part in enumerate(re.split(" +", printable(text))):
            words += [[]] * bool(number and words[-1])
            words[-1] += [Piece(part, style)] * bool(part)
    line, empty = list(first), True
    for word in filter(None, words):
        if not empty and _length(line) + 1 + _length(word) > width:
            yield line
            line, empty = list(rest), True
        for piece in (
            word if empty else [Piece(" ", word[0].style * (line[-1].style == word[0].style)), *word]
        ):
            if line and line[-1].style == piece.style:
                line[-1] = Piece(line[-1].text + piece.text, piece.style)
            else:
                line.append(piece)
        empty = False
    yield line


class _Layout:
    def __init__(self, document: Document, width: int) -> None:
        self.document, self.width = document, width
        self.colours = {
            thread: _THREAD_STYLES[number % len(_THREAD_STYLES)]
            for number, thread in enumerate(document.threads)
        }

    def lines(self) -> Iterator[Line]:
        title = Piece(f"{self.document.title}: ", _STYLES["alarm"] if self.document.alarming else "1;32")
        yield from self.prose([title, *self.pieces(self.document.headline)], 0)
        for section in self.document.sections:
            yield []
            if section.title:
                yield [Piece(printable(section.title), "1;4")]
            margin = 2 if section.title else 0
            for before, block in zip([None, *section.blocks], section.blocks, strict=False):
                starts_anew = isinstance(block, Paragraph) and not block.indented
                if starts_anew and before and not (isinstance(before, Paragraph) and not before.indented):
                    yield []
                yield from self.block(block, margin)

    def pieces(self, text: Text, quoting: bool = True) -> Iterator[Piece]:
        for span in text:
            if span.role == "thread":
                yield Piece(f'"{span.text}"' if quoting else span.text, self.colours.get(span.thread, _BOLD))
            else:
                yield Piece(span.text, _STYLES[span.role])

    def prose(self, pieces: Iterable[Piece], margin: int) -> Iterator[Line]:
        indent = [Piece(" " * margin)]
        return _wrapped(pieces, min(self.width, _WIDEST_PROSE), indent, indent)

    def block(self, block: Block, margin: int) -> Iterator[Line]:
        match block:
            case Paragraph(text, indented):
                yield from self.prose(self.pieces(text), margin + 4 * indented)
            case Quote(lines):
                yield from ([Piece(" " * margin + "│ ", _FAINT), Piece(printable(line))] for line in lines)
            case Stack():
                yield from self.stack(block, margin + 4)
            case Timeline():
                yield from self.timeline(block)

    def stack(self, stack: Stack, margin: int) -> Iterator[Line]:
        heads = [
            printable(f"at {each.method} ({location(each.frame)})" if each.frame else f"in {each.method}")
            for each in stack.places
        ]
        column = max(
            (_cells(head) for head, each in zip(heads, stack.places, strict=True) if each.code), default=0
        )
        room = self.width - margin - column - 3
        beside = all(_cells(each.code) <= room for each in stack.places)
        for head, place in zip(heads, stack.places, strict=True):
            line = [Piece(" " * margin), Piece(head.replace("in …", "…"), _FAINT)]
            code = Piece(printable(clipped(place.code, 200)))
            if place.code and beside:
                yield [*line, Piece(" " * (column - _cells(head) + 3)), code]
            else:
                yield line
                yield from [[Piece(" " * (margin + 4)), code]] * bool(place.code)

    def timeline(self, timeline: Timeline) -> Iterator[Line]:
        lanes = list(timeline.lanes)
        stride = min((self.width - 2) // len(lanes), _WIDEST_LANE if len(lanes) > 1 else self.width)
        overlap = stride < _NARROWEST_LANE
        if overlap:
            stride = max(2, (self.width - 2 - _NARROWEST_LANE - 10) // max(1, len(lanes) - 1))
        turn = method = ""
        if not overlap:
            yield self.heading(timeline, stride)
        for row in timeline.rows:
            if not row.thread:
                for note in row.notes:
                    yield from self.prose([Piece("⋮ ", _FAINT), *self.pieces(note)], 2)
                continue
            lane = lanes.index(row.thread)
            room = (self.width - 2 - lane * stride if overlap else stride) - 3
            cell = list(self.cell(row, room, (row.thread, row.method) != (turn, method)))
            if row.thread != turn and overlap:
                cell.insert(0, [Piece(printable(timeline.lanes[row.thread]), self.colours[row.thread])])
            turn, method = row.thread, row.method
            yield from (self.among_rails(line, lanes, lane, stride) for line in cell)

    def heading(self, timeline: Timeline, stride: int) -> Line:
        line = [Piece("  ")]
        for thread, name in timeline.lanes.items():
            title = f"┌ {printable(clipped(name, stride - 4))}"
            line += [Piece(title, self.colours[thread]), Piece(" " * (stride - _cells(title)))]
        return line

    def cell(self, row: Row, width: int, new_method: bool) -> Iterator[Line]:
        if row.frame:
            if new_method:
                yield from _wrapped([Piece(row.method, _FAINT)], width, [], [Piece("  ")])
            number = Piece(f"{row.frame.line if row.frame.line >= 0 else '':>3} ", _FAINT)
            # Unlike a name, a long run of code may be cut anywhere.
            runs = re.sub(rf"\S{{{max(width - 8, 8)}}}(?=\S)", r"\g<0> ", clipped(row.code, 160))
            code = Piece(runs) if row.code else Piece(f"of {row.frame.file}", _FAINT)
            if row.code or row.frame.line >= 0:
                yield from _wrapped([code], width, [number], [Piece(" " * 8)])
        bullet = Piece("  ► ", _STYLES["alarm"]) if row.key else Piece("    ")
        for index, note in enumerate(row.notes):
            first = [bullet if index == 0 else Piece("    "), Piece("· ", _FAINT)]
            yield from _wrapped(self.pieces(note), width, first, [Piece(" " * 6)])

    def among_rails(self, cell: Line, lanes: list[str], lane: int, stride: int) -> Line:
        line = [Piece("  ")]
        for number, thread in enumerate(lanes):
            if (gap := 2 + number * stride - _length(line)) < (number > lane):
                continue  # the cell runs over this lane
            rail = Piece("┃", self.colours[thread]) if number == lane else Piece("│", _FAINT)
            line += [Piece(" " * gap), rail, *([Piece(" "), *cell] if number == lane else [])]
        return line
