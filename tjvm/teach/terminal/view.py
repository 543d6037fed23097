"""The one widget: a title rule over lines of text, of which it shows those around the focus."""

import functools
from collections.abc import Iterator, Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.cache import LRUCache
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tjvm.teach.text import BOLD, FAINT, Pane, line

_HANGING = 4
_STRIPS_KEPT = 500


class View(Widget):
    class Clicked(Message):
        def __init__(self, view: View, number: int, column: int) -> None:
            """`number` counts the pane's lines, and is -1 for the title."""
            super().__init__()
            self.view, self.number, self.column = view, number, column

    def __init__(self, name: str, *, ruled: bool = True, hanging: bool = True) -> None:
        super().__init__(id=name)
        self.pane, self.heading = Pane("", []), Text()
        self._ruled, self._hanging = ruled, hanging
        self._rows: list[tuple[int, Text]] = []  # each with the number of the line that it is part of
        self._top = 0
        self._strips: LRUCache[object, Strip] = LRUCache(_STRIPS_KEPT)

    @property
    def room(self) -> int:
        return max(self.size.height - self._ruled, 1)

    def show(self, pane: Pane, heading: Text | None = None) -> None:
        moved = (pane.title, pane.focus) != (self.pane.title, self.pane.focus)
        if pane.title != self.pane.title:
            self._top = 0
        self.pane, self.heading = pane, heading or line((pane.title, BOLD))
        self._lay_out(follow=moved)

    def rows_needed(self, pane: Pane, width: int) -> int:
        return sum(1 for _ in self._wrapped(pane, width)) + self._ruled

    def slide(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, len(self._rows) - self.room))
        self.refresh()

    def _lay_out(self, follow: bool) -> None:
        self._rows = list(self._wrapped(self.pane, self.size.width or 80))
        follow = follow and self.pane.focus is not None
        focus = next((row for row, (number, _) in enumerate(self._rows) if number == self.pane.focus), 0)
        margin = min(2, (self.room - 1) // 3)
        in_sight = self._top + margin <= focus < self._top + self.room - margin
        self.slide(focus - self.room // 2 - self._top if follow and not in_sight else 0)

    def _wrapped(self, pane: Pane, width: int) -> Iterator[tuple[int, Text]]:
        for number, text in enumerate(pane.lines):
            if not pane.wraps or text.cell_len <= width - 1:
                yield number, text
                continue
            indent = _HANGING * self._hanging
            first, *_ = self._wrap(text, width - 1)
            yield number, first
            rest = text[len(first.plain) :]
            rest = rest[len(rest.plain) - len(rest.plain.lstrip()) :]
            yield from ((number, line(" " * indent, part)) for part in self._wrap(rest, width - 1 - indent))

    def _wrap(self, text: Text, width: int) -> Sequence[Text]:
        return list(text.wrap(self.app.console, max(width, 1), overflow="fold"))

    def _rule(self) -> Text:
        below = len(self._rows) - self._top - self.room
        more = f" ↑{self._top}" * (self._top > 0) + f" ↓{below}" * (below > 0)
        more += " " * bool(more)
        gap = self.size.width - self.heading.cell_len - len(more) - 4
        return line(("─ ", FAINT), self.heading, (f" {'─' * max(gap, 0)}{more}─", FAINT))

    def render_lines(self, crop: Region) -> list[Strip]:
        """There are no borders or padding, so Textual's work on every line of every frame can be left out."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row = self._top + y - self._ruled
        if self._ruled and y == 0:
            return self._strip(self._rule(), margin="")
        return self._strip(self._rows[row][1] if row < len(self._rows) else Text(), margin=" ")

    def _strip(self, content: Text, margin: str) -> Strip:
        """Most lines are as they were a step ago."""
        key = (self.size.width, margin, content.plain, content.style, *content.spans)
        if (strip := self._strips.get(key)) is None:
            text, width = line(margin, content), self.size.width
            text.truncate(width, overflow="ellipsis", pad=True)
            text.stylize_before(content.style)
            strip = Strip(text.render(self.app.console), width).apply_style(self._look)
            for each in self.get_line_filters():
                strip = strip.apply_filter(each, self.background_colors[1])
            self._strips[key] = strip = Strip(
                strip, width
            )  # without the steps on the way, which it remembers
        return strip

    @functools.cached_property
    def _look(self) -> Style:
        return self.rich_style

    def on_resize(self) -> None:
        self._lay_out(follow=True)

    def on_mouse_scroll_down(self) -> None:
        self.slide(2)

    def on_mouse_scroll_up(self) -> None:
        self.slide(-2)

    def on_click(self, click: events.Click) -> None:
        row = self._top + click.y - self._ruled
        if self._ruled and click.y == 0:
            self.post_message(self.Clicked(self, -1, click.x - 2))
        elif row < len(self._rows):
            self.post_message(self.Clicked(self, self._rows[row][0], click.x - 1))
