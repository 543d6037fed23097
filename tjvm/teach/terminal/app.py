"""The full-screen application. It turns keys into commands, and shows what the activity gives it."""

import contextlib
import gc
from collections import deque
from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tjvm.teach.activity import Activity, Desk, Reply
from tjvm.teach.stepping import Stepping
from tjvm.teach.terminal.bench import Bench
from tjvm.teach.terminal.view import View
from tjvm.teach.text import FAINT, KEY, Pane, joined, line

_KEY_CAPS = {"right": "→", "left": "←", "up": "↑", "down": "↓", "enter": "Enter", "escape": "Esc"}
_MOST_MESSAGE_ROWS = 10
_MOST_TYPED_AHEAD = 16
_OFTEN_AND_LITTLE = (1000, 1, 5000)
_PAGES = {"pageup": -1, "pagedown": 1}


class TeachingApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS = [Binding("ctrl+c,ctrl+q", "leave", priority=True)]  # noqa: RUF012
    CSS = """
    Screen { overflow: hidden; }
    #heading { background: $panel; }
    #page, Bench { height: 1fr; }
    #message { background: $surface; }
    #keys { background: $panel; }
    #prompt { height: 1; background: $panel; display: none; }
    #prompt Input { width: 1fr; background: $panel; }
    """

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self.desk = Desk(activity, keyed=True)
        self.message: Sequence[Text] = activity.greeting()
        self.overlay: Pane | None = None
        self.busy = False
        self._leaving = False
        self._usual_threshold = gc.get_threshold()
        self._typed_ahead: deque[str] = deque()
        self._bench, self._page = Bench(), View("page", ruled=False)
        self._heading, self._keys = (View(name, ruled=False, hanging=False) for name in ("heading", "keys"))
        self._message = View("message", ruled=False, hanging=False)
        self._input = Input(compact=True, select_on_focus=False, disabled=True)
        self._prompt = Horizontal(Label(" : "), self._input, id="prompt")

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._bench, self._page, self._message, self._keys, self._prompt)

    def on_mount(self) -> None:
        self.title = "tjvm"
        self._spare_the_collector()
        self.redraw()

    def _spare_the_collector(self) -> None:
        """Python's collector takes a tenth of a second to walk over a VM, which a key must not wait for."""
        if isinstance(self.desk.activity, Stepping):
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            gc.set_threshold(*_OFTEN_AND_LITTLE)

    def on_unmount(self) -> None:
        gc.unfreeze()
        gc.set_threshold(*self._usual_threshold)

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def action_leave(self) -> None:
        """A command in progress still uses the VM, so it must end first."""
        self._leaving = True
        if self.busy:
            self.desk.activity.interrupt()
        else:
            self.exit()

    @property
    def _stepping(self) -> Stepping | None:
        activity = self.desk.activity
        return activity if isinstance(activity, Stepping) and not self.overlay else None

    def redraw(self) -> None:
        if not self.busy:  # or else another thread has the VM
            activity, stepping = self.desk.activity, self._stepping
            self._bench.display, self._page.display = bool(stepping), not stepping
            self._fit(self._heading, activity.heading(), 3)
            if stepping:
                self._bench.show(stepping, self.size.width)
            else:
                self._page.show(self.overlay or activity.page())
        self._message.display = not self.overlay
        self._fit(self._message, self.message, _MOST_MESSAGE_ROWS, least=2)
        self._fit(self._keys, self._key_rows(), 3)

    def _fit(self, view: View, lines: Sequence[Text], most: int, least: int = 1) -> None:
        pane = Pane("", lines, len(lines) - 1)
        view.styles.height = max(least, min(view.rows_needed(pane, self.size.width), most))
        view.show(pane)

    def _key_rows(self) -> list[Text]:
        activity = self.desk.activity
        if self.busy:
            keys = [("Esc", "stop")]
        elif self.overlay:
            keys = [("↑↓", "scroll"), ("Esc", "close")]
        else:
            keys = [(each.key, each.label) for each in activity.commands.values() if activity.offers(each)]
            keys = activity.loose_keys() + keys
        rows: list[list[Text]] = [[]]
        for key, label in keys:
            cap = line((key, KEY), f" {label}")
            if sum(each.cell_len + 2 for each in rows[-1]) + cap.cell_len >= self.size.width:
                rows.append([])
            rows[-1].append(cap)
        return [joined("  ", row) for row in rows]

    def on_key(self, event: events.Key) -> None:
        key = _KEY_CAPS.get(event.key) or (event.character if event.is_printable else event.key) or ""
        if self._prompt.display and key != "Esc":
            return
        event.prevent_default()
        self.take(key)

    def take(self, key: str) -> None:
        """A key, named as it is printed on the keyboard."""
        if self._prompt.display:
            self._ask(None)
        elif self.busy:
            if key == "Esc":
                self._typed_ahead.clear()
                self.desk.activity.interrupt()
            elif len(self._typed_ahead) < _MOST_TYPED_AHEAD:
                self._typed_ahead.append(key)
        elif not self._look_around(key):
            self._press(key)

    def _look_around(self, key: str) -> bool:
        """Keys that change only what is in sight. False for any other."""
        if self._stepping and self._bench.look_around(key):
            self.redraw()
        elif not self._stepping and key in _PAGES:
            self._page.slide(_PAGES[key] * (self._page.room - 1))
        elif key in ("↑", "↓") and (self.overlay or not self.desk.activity.command_for(key)):
            self._page.slide(1 if key == "↓" else -1)
        elif self.overlay:
            self.overlay = None
            self.redraw()
        else:
            return False
        return True

    def _press(self, key: str) -> None:
        typed = "" if key == ":" else self.desk.activity.command_for(key)
        if typed is None:
            return
        if typed[-1:].strip():
            self.perform(typed)
        else:
            self._ask(typed)

    def _ask(self, beginning: str | None) -> None:
        """Let the student finish a command, or with None put the prompt away."""
        asking = beginning is not None
        self._prompt.display, self._keys.display, self._input.disabled = asking, not asking, not asking
        self._input.value = beginning or ""
        self._input.cursor_position = len(self._input.value)
        self.set_focus(self._input if asking else None)
        if found := beginning and self.desk.look_up(beginning):
            self.message = [line((f"{found.name} {found.argument}", KEY), f"  {found.summary}")]
            self.redraw()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        self._ask(None)
        if submitted.value.strip():
            self.perform(submitted.value)

    def on_view_clicked(self, click: View.Clicked) -> None:
        if self.busy or self.overlay:
            return
        if click.view is self._page:
            typed = self.desk.activity.command_at(click.number)
        else:
            typed = self._bench.clicked(click)
        if typed:
            self.perform(typed)
        else:
            self.redraw()

    def perform(self, typed: str) -> None:
        found = self.desk.look_up(typed)
        repeated = found and found.argument == "[COUNT]" and len(typed.split()) > 1
        if found and (found.waiting or repeated):
            self.busy = True
            notice = self.set_timer(0.05, lambda: self._show_waiting(found.waiting or "Running"))

            def work() -> None:
                reply = self.desk.do(typed)
                self.call_from_thread(notice.stop)
                self.call_from_thread(self._answer, reply)

            self.run_worker(work, thread=True)
        elif found and found.needs_terminal:
            with contextlib.ExitStack() as handed_over:
                with contextlib.suppress(SuspendNotSupported):
                    handed_over.enter_context(self.suspend())
                reply = self.desk.do(typed)
            self._answer(reply)
        else:
            self._answer(self.desk.do(typed))

    def _show_waiting(self, text: str) -> None:
        self.message = [line((f"{text}…", FAINT))]
        self.redraw()

    def _answer(self, reply: Reply) -> None:
        self.busy = False
        if reply.leave or self._leaving:
            return self.exit()
        if reply.then:
            self._spare_the_collector()
        self.overlay = reply.page
        if reply.page and self._bench.brings_up(self.desk.activity, reply.page):
            self.overlay = None
        if reply.lines or not reply.page:
            self.message = [*reply.lines, *(reply.then.greeting() if reply.then else ())]
        self.redraw()
        while self._typed_ahead and not (self.busy or self._prompt.display):
            self.take(self._typed_ahead.popleft())
