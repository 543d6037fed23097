"""Lays a report out as one web page that needs no other file, and runs no script."""

import html
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib import resources

from pygments.lexers.jvm import JavaLexer
from pygments.token import Comment, Keyword, Literal, is_token_subtype

from tjvm.explore.model import Frame
from tjvm.explore.report import graph
from tjvm.explore.report.case import location
from tjvm.explore.report.document import (
    Block,
    Document,
    Paragraph,
    Place,
    Quote,
    Row,
    Stack,
    Text,
    Timeline,
    WaitGraph,
    clipped,
    printable,
)
from tjvm.explore.sources import Sources, source_name

_COLOURS = 6  # as page.css has
_WHOLE_FILE = 250  # lines; of a longer source, only what surrounds the lines that ran is shown
_AROUND = 8
_TOKENS = {Comment: "comment", Keyword: "keyword", Literal: "literal"}


def render(document: Document, sources: Mapping[str, str]) -> str:
    return "".join(_Page(document, Sources(sources)).parts())


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _highlighted(code: str) -> list[str]:
    lines = [""]
    for token, text in JavaLexer(stripnl=False).get_tokens(code):
        style = next((style for kind, style in _TOKENS.items() if is_token_subtype(token, kind)), None)
        for number, part in enumerate(text.split("\n")):
            lines += [""] * bool(number)
            lines[-1] += (
                f'<span class="{style}">{_escaped(part)}</span>' if style and part else _escaped(part)
            )
    return lines[:-1]


class _Page:
    def __init__(self, document: Document, sources: Sources) -> None:
        self.document, self.sources = document, sources
        self.files = {name: number for number, name in enumerate(sources.lines)}
        self.visits: defaultdict[str, dict[int, dict[str, None]]] = defaultdict(dict)
        """For each file and line that the page links to, the threads that ran it."""
        self.key_lines: set[tuple[str, int]] = set()
        self.names: dict[str, str] = {}

    def parts(self) -> Iterator[str]:
        document = self.document
        title = f"{document.title}: {''.join(span.text for span in document.headline)}"
        yield '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        yield '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        yield """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
        yield """style-src 'unsafe-inline'">\n"""
        yield f"<title>{_escaped(clipped(title, 120))}</title>\n"
        yield f"<style>\n{resources.files(__package__).joinpath('page.css').read_text('utf-8')}</style>\n"
        yield f'<header class="{"alarming" if document.alarming else "calm"}">'
        yield f"<h1>{_escaped(document.title)}</h1>"
        yield f"<p>{self.text(document.headline)}</p></header>\n"
        for section in document.sections:
            yield f"<section>{f'<h2>{_escaped(section.title)}</h2>' if section.title else ''}\n"
            yield from (f"{self.block(block)}\n" for block in section.blocks)
            yield "</section>\n"
        for name in list(self.visits):
            yield f"<section><h2>{_escaped(name)}</h2>\n{''.join(self.listing(name))}</section>\n"
        yield "</html>\n"

    def colour(self, thread: str) -> str:
        threads = self.document.threads
        return f"t{threads.index(thread) % _COLOURS}" if thread in threads else ""

    def text(self, text: Text) -> str:
        styles = [f"thread {self.colour(span.thread)}" if span.thread else span.role for span in text]
        return "".join(
            _escaped(span.text) if style == "plain" else f'<span class="{style}">{_escaped(span.text)}</span>'
            for span, style in zip(text, styles, strict=True)
        )

    def block(self, block: Block) -> str:
        match block:
            case Paragraph(text, indented):
                return f"<p{' class=indented' * indented}>{self.text(text)}</p>"
            case Quote(lines):
                return "<pre>" + "\n".join(map(_escaped, lines)) + "</pre>"
            case Stack(places):
                return f'<table class="stack">{"".join(map(self.place, places))}</table>'
            case Timeline():
                return "".join(self.timeline(block))
            case WaitGraph():
                return graph.draw(block, self.colour)

    def link(self, frame: Frame, label: str) -> str:
        if not self.sources.line(frame):
            return _escaped(label)
        self.visits[source_name(frame)].setdefault(frame.line, {})
        return f'<a href="#s{self.files[source_name(frame)]}-{frame.line}">{_escaped(label)}</a>'

    def code(self, code: str) -> str:
        return f"<code>{''.join(_highlighted(clipped(code, 200)))}</code>"

    def place(self, place: Place) -> str:
        where = self.link(place.frame, location(place.frame)) if place.frame else ""
        style = "" if place.frame else ' class="faint"'
        return f"<tr{style}><td>{_escaped(place.method)}<td>{where}<td>{self.code(place.code)}"

    def timeline(self, timeline: Timeline) -> Iterator[str]:
        self.names |= timeline.lanes
        yield f'<div class="wide"><table class="lanes" style="min-width:{15 * len(timeline.lanes)}rem">'
        yield "<thead><tr>"
        yield from (
            f'<th class="{self.colour(lane)}">{_escaped(name)}' for lane, name in timeline.lanes.items()
        )
        yield "<tbody>"
        for row in timeline.rows:
            if row.thread:
                cells = (
                    f'<td class="{self.colour(lane)}">{self.card(row) if lane == row.thread else ""}'
                    for lane in timeline.lanes
                )
                yield f"\n<tr>{''.join(cells)}"
            else:
                yield f'\n<tr><td class="remark" colspan="{len(timeline.lanes)}">{self.text(row.notes[0])}'
        yield "</table></div>"

    def card(self, row: Row) -> str:
        head = ""
        if row.frame:
            where = self.link(row.frame, f"line {row.frame.line}" if row.frame.line >= 0 else row.frame.file)
            head = f'<div class="where">{_escaped(row.method)}, {where}</div>{self.code(row.code)}'
            if row.code:
                self.visits[source_name(row.frame)][row.frame.line][row.thread] = None
                self.key_lines |= {(source_name(row.frame), row.frame.line)} if row.key else set()
        notes = "".join(f"<li>{self.text(note)}" for note in row.notes)
        return f'<div class="card{" key" * row.key}">{head}<ul>{notes}</ul></div>'

    def listing(self, name: str) -> Iterator[str]:
        visits, lines = self.visits[name], _highlighted("\n".join(self.sources.lines[name]).expandtabs(4))
        near = {line + offset for line in visits for offset in range(-_AROUND, _AROUND + 1)}
        yield '<div class="wide"><table class="source">'
        for number, line in enumerate(lines, 1):
            if len(lines) <= _WHOLE_FILE or number in near:
                dots = "".join(
                    f'<i class="{self.colour(thread)}" title="{_escaped(self.names[thread])}"></i>'
                    for thread in visits.get(number, ())
                )
                style = ' class="key"' if (name, number) in self.key_lines else ""
                yield f'\n<tr id="s{self.files[name]}-{number}"{style}><td>{dots}<td>{number}<td>{line}'
            elif number - 1 in near:
                yield "\n<tr><td><td>⋮<td>"
        yield "</table></div>"
