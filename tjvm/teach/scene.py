"""One moment of a stepped program, with the words for what is in it. It is good until the next move."""

import itertools
import json
import struct
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rich.text import Text

from tjvm.classes.java_class import JavaClass
from tjvm.classes.objects import JavaObject
from tjvm.engine.frames import StackFrame
from tjvm.explore.breakpoints import own_classes
from tjvm.explore.model import Ending, Event, Execution, Frame, ThreadState, Thrown, Verdict
from tjvm.explore.names import BOXES
from tjvm.explore.report import document
from tjvm.explore.report.case import Case, own_frame
from tjvm.explore.schedule import Schedule
from tjvm.explore.sources import lines_of, source_name
from tjvm.teach.text import ALARM, BOLD, FAINT, line, thread_style

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.teach.stepper import Stepper
    from tjvm.threads.thread import JavaThread

MOST_FRAMES = 200
_LONGEST_STRING = 60
_ROLES = {"plain": "", "name": BOLD, "faint": FAINT, "alarm": ALARM}


class Scene:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper, self.live, self.vm = stepper, stepper.live, stepper.session.vm
        self.actors = list(self.live.actors)
        self.numbers = {actor.id: number for number, actor in enumerate(self.actors, 1)}

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return self.live.events()

    @cached_property
    def states(self) -> dict[str, ThreadState]:
        return {state.id: state for state in self.live.threads()}

    @cached_property
    def case(self) -> Case:
        """The reports' way of naming things, so that the stepper speaks as they do."""
        threads, result = tuple(self.states.values()), self.live.result
        failure = result.failure if result else None
        so_far = Execution(
            Verdict.OK, Ending.ABANDONED, Schedule(), 0, failure=failure, events=self.events, threads=threads
        )
        return Case(so_far, {})

    @property
    def selected(self) -> Actor:
        return self.actors[self.numbers[self.stepper.selected] - 1]

    @property
    def living(self) -> list[Actor]:
        return [actor for actor in self.actors if not actor.ended]

    def place(self, actor: Actor) -> Frame | None:
        """Where the thread is in the program's own code, or where it threw what nothing caught."""
        if thrown := self.thrown_by(actor):
            return own_frame(thrown.stack)
        return None if actor.ended else own_frame(self.states[actor.id].stack)

    def thrown_by(self, actor: Actor) -> Thrown | None:
        failure = self.live.result.failure if self.live.result else None
        return failure.chain[0] if failure and failure.thread == actor.id else None

    def last_place(self, actor: Actor) -> Frame | None:
        """Where it is, or else where it or any other thread last did something."""
        events = sorted(self.events, key=lambda event: event.thread == actor.id)
        places = (
            self.place(actor),
            *(event.frame for event in reversed(events)),
            *map(self.place, self.actors),
        )
        return next(filter(None, places), None)

    def code_in(self, file: str, number: int) -> str:
        lines = lines_of(self.stepper.source(file) or "")
        return lines[number - 1].strip().expandtabs(1) if 0 < number <= len(lines) else ""

    def code_at(self, place: Frame) -> str:
        return self.code_in(source_name(place), place.line)

    def frames(self, actor: Actor) -> list[StackFrame]:
        """Innermost first, hidden ones too."""
        return [] if actor.ended else list(itertools.islice(actor.thread.frames(), MOST_FRAMES))

    def own_frames(self, actor: Actor) -> list[StackFrame]:
        return [frame for frame in self.frames(actor) if is_own(frame)]

    @cached_property
    def classes(self) -> list[JavaClass]:
        return own_classes(self.vm)

    def thread(self, thread: str) -> Text:
        return line((self.case.thread_names.get(thread, thread), thread_style(self.numbers.get(thread, 1))))

    def thread_of(self, thread: JavaThread | None) -> Text:
        actor = next((actor for actor in self.living if actor.thread is thread), None)
        return self.thread(actor.id) if actor else line("the VM")

    def text(self, spans: document.Text) -> Text:
        return line(
            *(self.thread(s.thread) if s.role == "thread" else (s.text, _ROLES[s.role]) for s in spans)
        )

    def name(self, thing: JavaObject) -> str:
        return self.case.short(self.live.recording.names.of(thing))

    def value(self, value: Any, descriptor: str = "I") -> str:
        """As Java would write it, or an object's name."""
        if isinstance(value, JavaObject):
            if value.klass.name == "java/lang/String" and value["value"]:
                return json.dumps(document.clipped(value.text, _LONGEST_STRING), ensure_ascii=False)
            if value.klass.name in BOXES:
                return self.value(value["value"], value.klass.field("value").descriptor)
            return self.name(value)
        if descriptor == "C":
            return repr(chr(value & 0xFFFF))
        if isinstance(value, float):
            return _decimal(value, descriptor)
        return "null" if value is None else str(bool(value)).lower() if descriptor == "Z" else str(value)


def is_own(frame: StackFrame) -> bool:
    return bool(frame.java_method.holder.application) and not frame.is_hidden


def is_literal(thing: JavaObject) -> bool:
    """Whether `Scene.value` says all that there is to say of it."""
    return thing.klass.name in BOXES or thing.klass.name == "java/lang/String"


def _decimal(value: float, descriptor: str) -> str:
    if descriptor == "F":  # the fewest digits that give the same float back
        shorter = (float(f"{value:.{digits}g}") for digits in range(1, 10))
        value = next(
            (each for each in shorter if struct.unpack("f", struct.pack("f", each))[0] == value), value
        )
    return repr(value).replace("inf", "Infinity").replace("nan", "NaN")
