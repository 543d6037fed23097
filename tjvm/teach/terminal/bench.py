"""The stepper's panes, arranged to suit the terminal."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tjvm.teach import panes
from tjvm.teach.activity import Activity
from tjvm.teach.stepping import Stepping
from tjvm.teach.terminal.view import View
from tjvm.teach.text import FAINT, Pane, line

_TABS = ("objects", "frames", "locks", "classes", "heap", "history", "bytecode", "output")
_WIDE = 124  # columns: room for the source, and for other panes beside it
_MOST_THREAD_ROWS = 6


class Bench(Horizontal):
    """Narrow, it is one column with a pane of the student's choice. Wide, that and two more are beside."""

    DEFAULT_CSS = """
    Bench #left { width: 1fr; }
    Bench #right { width: 1fr; margin-left: 1; }
    Bench #source { height: 4fr; }
    Bench #below, Bench #frames, Bench #history { height: 2fr; }
    Bench #beside { height: 3fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.tab, self._zoomed = _TABS[0], False
        self._views = {
            name: View(name) for name in ("source", "threads", "below", "beside", "frames", "history")
        }
        self._chosen = self._views["below"]
        views = list(self._views.values())
        self._left, self._right = Vertical(*views[:3], id="left"), Vertical(*views[3:], id="right")

    def compose(self) -> ComposeResult:
        yield from (self._left, self._right)

    def show(self, stepping: Stepping, width: int) -> None:
        views, wide = self._views, width >= _WIDE and not self._zoomed
        self._chosen = views["beside" if wide else "below"]
        self._right.display, views["below"].display = wide, not wide
        self._left.styles.min_width = 82 if wide else 0
        for name in ("source", "threads", "frames", "history"):
            view = views[name]
            view.display = wide and name != self.tab if name in _TABS else not self._zoomed
            if view.display:
                view.show(stepping.pane(name))
        views["threads"].styles.height = 1 + min(len(views["threads"].pane.lines), _MOST_THREAD_ROWS)
        self._tab_room = (max(width - 83, (width - 1) // 2 * (width > 165)) if wide else width) - 12
        self._chosen.show(stepping.pane(self.tab), self._tab_bar())

    def _shown_tabs(self) -> list[str]:
        """As many as fit, with the chosen one among them."""
        tabs = list(_TABS)
        while len(tabs) > 1 and len(" ".join(tabs)) + 2 > self._tab_room:
            tabs.pop(0 if tabs.index(self.tab) > len(tabs) - 3 and tabs[0] != self.tab else -1)
        return tabs

    def _tab_bar(self) -> Text:
        tabs = self._shown_tabs()
        parts = [(f" {t.title()} ", "bold reverse") if t == self.tab else (t.title(), FAINT) for t in tabs]
        return line(*(piece for part in parts for piece in (" ", part)))[1:]

    def brings_up(self, activity: Activity, pane: Pane) -> bool:
        """False if the pane is not one of the bench's."""
        if not isinstance(activity, Stepping):
            return False
        return self.turn_to(pane.title) or pane.title in ("Threads", activity.pane("source").title)

    def turn_to(self, title: str) -> bool:
        """False if no tab has this title."""
        if title.lower() in _TABS:
            self.tab = title.lower()
        return title.lower() in _TABS

    def look_around(self, key: str) -> bool:
        """False if the key is not one that changes what is in sight."""
        match key:
            case "tab" | "shift+tab":
                self.tab = _TABS[(_TABS.index(self.tab) + (1 if key == "tab" else -1)) % len(_TABS)]
            case "z":
                self._zoomed = not self._zoomed
            case "pageup" | "pagedown":
                self._chosen.slide(max(self._chosen.room - 1, 1) * (1 if key == "pagedown" else -1))
            case "j" | "k":
                self._views["source"].slide(2 if key == "j" else -2)
            case _:
                return False
        return True

    def clicked(self, click: View.Clicked) -> str | None:
        """The command that a click stands for, if any."""
        if click.number < 0:
            if click.view is self._chosen:
                titles = click.view.heading.plain
                start = titles.rfind(" ", 0, click.column + 1) + 1
                self.turn_to(titles[start:].partition(" ")[0])
            return None
        if click.view.id == "source" and click.column < panes.GUTTER:
            return f"break {click.number + 1}"
        return f"thread {click.number + 1}" if click.view.id == "threads" else None
