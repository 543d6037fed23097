"""The command layer. Both the full-screen application and the line mode only pass commands to a `Desk`."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.text import Text

from tjvm.launch.errors import LaunchError
from tjvm.teach.text import ALARM, BOLD, KEY, Pane, Part, line, table


class Refusal(Exception):
    """A command cannot be carried out now, or as it was typed. The message says why."""

    def __init__(self, message: str, facts: Sequence[Text] = ()) -> None:
        super().__init__(message)
        self.lines = [*facts[:-1], line(*facts[-1:], " " * bool(facts), (message, ALARM))]


@dataclass
class Reply:
    lines: Sequence[Text] = ()
    page: Pane | None = None  # something to read that needs the whole screen
    then: Activity | None = None  # what takes this activity's place
    leave: bool = False
    refused: bool = False


class Command(NamedTuple):
    name: str
    summary: str
    argument: str  # in brackets if it may be left out
    key: str  # as it is printed on the keyboard
    label: str  # beside the key on screen; with none, only the help names the key
    waiting: str  # what to show meanwhile, if it may take long
    needs_terminal: bool

    @property
    def needs_argument(self) -> bool:
        return bool(self.argument) and not self.argument.endswith("]")


def command[Action: Callable[..., Reply]](
    argument: str = "", key: str = "", label: str = "", waiting: str = "", needs_terminal: bool = False
) -> Callable[[Action], Action]:
    """Marks a method `do_NAME` as the command NAME. Its docstring is its help."""

    def mark(action: Any) -> Any:
        name = action.__name__.removeprefix("do_")
        action.command = Command(name, action.__doc__, argument, key, label, waiting, needs_terminal)
        return action

    return mark


class Activity:
    """Something that the student is doing: stepping, reading, fixing."""

    parent: Activity | None = None  # where `quit` leads
    keyed = False  # whether there are keys to press, or only commands to type

    def __init_subclass__(cls) -> None:
        marked = [
            each.command for kind in cls.__mro__ for each in vars(kind).values() if hasattr(each, "command")
        ]
        cls.commands = {each.name: getattr(cls, f"do_{each.name}").command for each in marked}

    commands: dict[str, Command]

    def page(self) -> Pane:
        """How things stand."""
        raise NotImplementedError

    def greeting(self) -> list[Text]:
        """What to do first."""
        return []

    def heading(self) -> list[Text]:
        raise NotImplementedError

    def command_for(self, key: str) -> str | None:
        """What a key stands for. A command that ends in a space is for the student to finish."""
        found = next((each for each in self.commands.values() if each.key == key), None)
        return found and found.name + " " * found.needs_argument

    def command_at(self, number: int) -> str | None:
        """What a click on this line of the page stands for."""
        return None

    def loose_keys(self) -> list[tuple[str, str]]:
        """Keys to show on screen that are not one command's, with their labels."""
        return []

    def other_keys(self) -> list[tuple[str, str]]:
        """Keys that only the help names, with what they do."""
        return [(":", "Type a command.")]

    def offers(self, command: Command) -> bool:
        """Whether the command is of enough use just now to have its key on screen."""
        return bool(command.label)

    def interrupt(self) -> None:
        """From another thread: cut the command in progress short, if that can be done."""

    def close(self) -> None: ...

    def how_to(self, name: str) -> Text:
        """As in "press f" or "type find"."""
        key = self.keyed and self.commands[name].key
        return line("press " if key else "type ", (key or name, KEY))

    @command(key="?", label="help")
    def do_help(self) -> Reply:
        """List the commands."""
        rows: list[list[Part]] = [
            [(each.key * self.keyed, KEY), line((each.name, BOLD), f" {each.argument}"), each.summary]
            for each in self.commands.values()
        ]
        keys = table([[(key, KEY), what] for key, what in self.other_keys()])
        return Reply(page=Pane("Commands", table(rows) + [line(), *keys] * self.keyed))

    @command(key="q", label="quit")
    def do_quit(self) -> Reply:
        """Leave."""
        return Reply(then=self.parent, leave=self.parent is None)


class Desk:
    """Holds the present activity."""

    def __init__(self, activity: Activity, keyed: bool) -> None:
        self.activity = activity
        activity.keyed = keyed

    def look_up(self, typed: str) -> Command | None:
        """A command goes by any beginning of its name that no other shares."""
        word, commands = "".join(typed.lower().split()[:1]), self.activity.commands
        matches = [word] if word in commands else [name for name in commands if name.startswith(word)]
        return commands[matches[0]] if len(matches) == 1 else None

    def do(self, typed: str) -> Reply:
        try:
            reply = self._dispatch(typed)
        except Refusal as refusal:
            return Reply(refusal.lines, refused=True)
        except LaunchError as error:
            return Reply([*map(line, error.details.splitlines()), line((str(error), ALARM))], refused=True)
        if reply.then:
            reply.then.keyed = self.activity.keyed
            self.activity.close()
            self.activity = reply.then
        return reply

    def _dispatch(self, typed: str) -> Reply:
        word, *argument = typed.strip().split(maxsplit=1)
        found = self.look_up(word)
        if not found:
            names = self.activity.commands
            close = [name for name in names if name.startswith(word)] or difflib.get_close_matches(
                word, names
            )
            advice = f"Did you mean {' or '.join(close)}?" if close else "`help` lists them."
            raise Refusal(f"There is no command {word!r} here. {advice}")
        if (argument and not found.argument) or (not argument and found.needs_argument):
            raise Refusal(f"Write it so: {found.name} {found.argument}".rstrip())
        reply: Reply = getattr(self.activity, f"do_{found.name}")(*argument)
        return reply
