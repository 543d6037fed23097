"""A report, before it is laid out for a terminal or a page.

Whatever comes from the program is only ever the `text` of something here, so that each layout can escape it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tjvm.explore.model import Frame

Role = Literal["plain", "thread", "name", "faint", "alarm"]

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    text: str
    role: Role = "plain"
    thread: str = ""  # its id, if the span names one


Text = tuple[Span, ...]


def say(template: str, *parts: Text | str | int) -> Text:
    """The template with each {} filled in."""
    first, *rest = template.split("{}")
    spans = [Span(first)]
    for part, after in zip(parts, rest, strict=True):
        spans += [*(part if isinstance(part, tuple) else [Span(str(part))]), Span(after)]
    return tuple(span for span in spans if span.text)


def name(text: str) -> Text:
    return (Span(text, "name"),)


def faint(text: str) -> Text:
    return (Span(text, "faint"),)


def alarm(text: str) -> Text:
    return (Span(text, "alarm"),)


def listed(items: Iterable[Text], most: int = 5) -> Text:
    """As in "a, b and c"."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [say("{} others", len(shown) - most + 1)]
    return say(" and ".join(filter(None, [", ".join(["{}"] * (len(shown) - 1)), "{}"])), *shown or [()])


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def printable(text: str) -> str:
    """With the characters spelt out that would drive a terminal, reorder a line or not encode."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


class Paragraph(NamedTuple):
    text: Text
    indented: bool = False


class Place(NamedTuple):
    """A line of a stack. With no frame, it stands for library frames."""

    method: str
    frame: Frame | None = None
    code: str = ""


class Stack(NamedTuple):
    places: Sequence[Place]


class Quote(NamedTuple):
    lines: Sequence[str]


@dataclass
class Row:
    """What one thread did on one line of the program. With no thread, a remark across all the lanes."""

    thread: str
    frame: Frame | None = None
    method: str = ""
    code: str = ""
    notes: list[Text] = field(default_factory=list)
    key: bool = False  # the explanation rests on it


class Timeline(NamedTuple):
    lanes: dict[str, str]  # each thread's name, by its id
    rows: Sequence[Row]


class Arrow(NamedTuple):
    waiter: str
    what: str
    owner: str  # "" if nobody
    in_cycle: bool
    is_held: bool = False  # `what` is a lock


class WaitGraph(NamedTuple):
    """Says in a picture what paragraphs say too, so a terminal leaves it out."""

    names: dict[str, str]
    arrows: Sequence[Arrow]


Block = Paragraph | Stack | Quote | Timeline | WaitGraph


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Document(NamedTuple):
    title: str
    """What kind of thing went wrong, as in "Deadlock"."""
    headline: Text
    sections: Sequence[Section]
    alarming: bool = True
    threads: Sequence[str] = ()
    """Their ids, in the order in which they get colours."""
