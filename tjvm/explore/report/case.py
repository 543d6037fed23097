"""A recorded execution, with the words for the things in it."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tjvm.explore.model import Event, Execution, Frame, Kind, ThreadState
from tjvm.explore.report.document import Place, Section, Span, Stack, Text, clipped, counted, faint, name, say
from tjvm.explore.sources import Sources

_QUALIFIERS = re.compile(r"^(?:[a-z_][\w$]*\.)+(?=[A-Z])")
_OUTER_CLASSES = re.compile(r"^(?:\w+\$)+(?=[A-Z])")
_LAMBDA = re.compile(r"(.*)\.lambda\$(.+)\$\d+")
_MOST_PLACES = 8
_CAUSES = {
    "new": "to create an instance",
    "static field": "to use a static field",
    "static method": "to call a static method",
    "superclass": "because a superclass is initialised before its subclass",
    "default method": "because an interface with default methods is initialised before a class that has it",
    "lambda": "to make a lambda",
    "reflection": "through reflection",
    "main class": "because it is the main class",
}


class Explanation(NamedTuple):
    title: str
    headline: Text
    sections: list[Section]
    threads: list[str]
    """Those at fault, the most important first."""
    key: list[Event]
    advice: str


class Case:
    def __init__(self, execution: Execution, sources: Mapping[str, str]) -> None:
        self.execution, self.events, self.sources = execution, execution.events, Sources(sources)
        self.threads = {thread.id: thread for thread in execution.threads}
        uses = Counter(thread.name for thread in execution.threads)
        self.thread_names = {
            thread.id: clipped(thread.name, 60) if thread.name and uses[thread.name] == 1 else label
            for number, thread in enumerate(execution.threads)
            for label in [f"{clipped(thread.name, 60) or 'thread'}#{number}"]
        }
        classes = {event.subject for event in self.events if event.kind == Kind.INITIALIZE}
        simple = Counter(map(_simple, classes))
        self._ambiguous = {each for each in classes if simple[_simple(each)] > 1}

    def thread(self, thread: str) -> Text:
        return (Span(self.thread_names.get(thread, thread), "thread", thread),)

    def short(self, text: str) -> str:
        """A class, member or object without its package and outer classes, unless that makes two alike."""
        return text if text in self._ambiguous else _simple(text)

    def thing(self, text: str) -> Text:
        return name(self.short(text))

    def value(self, text: str) -> str:
        return clipped(text if text.startswith(('"', "'")) else self.short(text), 60)

    def variable(self, event: Event) -> str:
        """The variable accessed, as in "Bank.total", "Account#2.balance" or "Bank.slots[3]"."""
        if not event.subject:
            return self.short(event.field)
        member = event.field if event.field.startswith("[") else "." + event.field.rpartition(".")[2]
        return self.short(event.subject) + member

    def called(self, event: Event) -> str:
        """The library call that an event is part of, as in "Shop.CARTS.put()"."""
        owner, _, method = event.call.rpartition(".")
        if method == "<init>":
            return f"new {self.short(owner)}()"
        return f"{self.short(event.receiver or owner).removeprefix('thread ')}.{method}()"

    def method(self, frame: Frame) -> str:
        member = f"{self.short(frame.class_name)}.{frame.method}"
        if found := _LAMBDA.fullmatch(member):
            return f"lambda in {found[1]}.{'<clinit>' if found[2] == 'static' else found[2]}"
        return member

    def where(self, frame: Frame | None) -> Text:
        """As in " at Bank.java:12", or nothing."""
        return say(" at {}", faint(location(frame))) if frame and frame.file else ()

    def stack(self, frames: Iterable[Frame]) -> Stack:
        """The application's frames, and for each stretch of the library's, the method that it called."""
        places: list[Place] = []
        stretches = [list(stretch) for _, stretch in itertools.groupby(frames, lambda each: each.application)]
        for stretch in stretches:
            if stretch[0].application:
                places += [self.place(frame) for frame, _ in itertools.groupby(stretch)]
            elif stretch is not stretches[-1]:
                places.append(Place(self.library_method(stretch[-1])))
            elif not places:
                places.append(Place(self.library_method(stretch[0])))
        if (extra := len(places) - _MOST_PLACES) > 1:
            places[_MOST_PLACES - 2 : -2] = [Place(f"… {counted(extra, 'more frame')}")]
        return Stack(places)

    def library_method(self, frame: Frame) -> str:
        return f"{frame.class_name.rpartition('.')[2].replace('$', '.')}.{frame.method}"

    def place(self, frame: Frame) -> Place:
        return Place(self.method(frame), frame, self.sources.line(frame))

    def stack_of(self, event: Event) -> Stack:
        inner = [Place(_QUALIFIERS.sub("", event.call).replace("$", "."))] if event.call else []
        return Stack(inner + ([self.place(event.frame)] if event.frame else []))

    @functools.cached_property
    def initializations(self) -> dict[str, Event]:
        return {event.subject: event for event in self.events if event.kind == Kind.INITIALIZE}

    @functools.cached_property
    def first_in_cycle(self) -> Event | None:
        start = self.execution.cycle_start
        return None if start is None else next((event for event in self.events if event.step > start), None)

    def why_initialized(self, event: Event) -> str:
        return _CAUSES.get(event.detail, event.detail)

    def unfinished(self) -> list[ThreadState]:
        return [thread for thread in self.execution.threads if not thread.ended]


def location(frame: Frame) -> str:
    return frame.file + (f":{frame.line}" if frame.line >= 0 else "")


def own_frame(stack: Iterable[Frame]) -> Frame | None:
    """The innermost frame of the application's."""
    return next((frame for frame in stack if frame.application), None)


def _simple(text: str) -> str:
    return _OUTER_CLASSES.sub("", _QUALIFIERS.sub("", text))
