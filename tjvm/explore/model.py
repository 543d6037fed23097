"""What happened in an execution, as plain data. `plain.py` turns any of it into what msgpack carries.

Threads are named by their ids. Objects are named by the static field that holds them, as in "Bank.LOCK", or
else by class and order of appearance, as in "Account#2". Values are written as Java would write them.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tjvm.explore.schedule import Schedule


class Verdict(StrEnum):
    OK = "ok"
    DATA_RACE = "data-race"
    LIVELOCK = "livelock"
    EXCEPTION = "exception"
    DEADLOCK = "deadlock"
    CLINIT_DEADLOCK = "clinit-deadlock"


class Ending(StrEnum):
    FINISHED = "finished"
    EXITED = "exited"  # through System.exit or Runtime.halt
    FAILED = "failed"  # as the verdict says
    STEP_BOUND = "step-bound"
    ABANDONED = "abandoned"  # by the strategy, or because time ran out


class Kind(StrEnum):
    """Of an event, or of the operation that a thread is about to perform."""

    READ = "read"
    WRITE = "write"
    UPDATE = "update"  # compare-and-set, get-and-add and the like
    LOCK = "lock"
    UNLOCK = "unlock"
    USE = "use"  # a thread's first use of a class that another thread initialised
    YIELD = "yield"  # also onSpinWait, and polling the clock
    LOOP = "loop"  # a long loop with no other scheduling point in it
    NOTIFY = "notify"
    BEGIN = "begin"
    END = "end"
    START = "start"
    WAIT = "wait"
    NOTIFY_ALL = "notify-all"
    PARK = "park"
    UNPARK = "unpark"
    SLEEP = "sleep"
    INTERRUPT = "interrupt"
    BLOCK = "block"  # on a monitor or a class that another thread has
    WAKE = "wake"  # `detail` is "timeout" if that is why
    INITIALIZE = "initialize"
    INITIALIZED = "initialized"  # if it failed, `detail` is the exception
    THROW = "throw"  # an exception that nothing catches
    EXIT = "exit"
    EFFECT = "effect"  # input, output or a file operation; only in footprints


KINDS = tuple(Kind)  # as the kernel numbers them


class Frame(NamedTuple):
    class_name: str  # as Class.getName gives it
    method: str
    file: str  # "" if unknown
    line: int  # negative if unknown
    application: bool


class Stale(NamedTuple):
    """Of a read under weak memory, the steps of two writes."""

    seen: int  # 0 if the value is older than any that were kept
    missed: int  # the one that replaced it


class Event(NamedTuple):
    step: int  # the step that it is part of, counted from 1 over all threads
    thread: str
    kind: Kind
    frame: Frame | None = None
    """The innermost frame of the application's, if the thread has one."""
    call: str = ""
    """The library method that `frame` called, if the event is inside one: "java.util.ArrayList.add"."""
    receiver: str = ""
    """The object on which `call` was called."""
    subject: str = ""
    """The object accessed, locked or waited on, or the class initialised. Empty for a static field."""
    field: str = ""
    """As "Account.balance" or "[3]"."""
    value: str = ""
    """What was read or written. For an update, what it left."""
    previous: str = ""
    """For an update, what it found."""
    order: str = ""
    """Of an access: "plain", "opaque", "acquire", "release" or "volatile"."""
    other: str = ""
    """The thread that was started, woken or interrupted, or that holds what this one is blocked on."""
    detail: str = ""
    """For INITIALIZE, why: "new", "static field", "static method", "superclass", "default method", "lambda",
    "reflection" or "main class". For a READ, HALF_INITIALIZED if it is one."""
    result: str = ""
    """On the last event inside `call`, what that returned."""
    stale: Stale | None = None
    """If it is a read that did not see the latest write."""


HALF_INITIALIZED = "half-initialised"  # a static read while its initialiser has yet to assign it


class Wait(NamedTuple):
    kind: str
    """One of "monitor", "wait", "join", "initialization", "lock", "park" and "sleep"."""
    subject: str = ""  # the object or class; for "lock" and "park", the blocker
    subject_class: str = ""
    owner: str = ""  # the thread that could end the wait, if that is known
    timed: bool = False


class ThreadState(NamedTuple):
    """A thread as the execution left it."""

    id: str
    name: str
    daemon: bool = False
    ended: bool = False
    wait: Wait | None = None
    stack: tuple[Frame, ...] = ()  # innermost first
    monitors: tuple[str, ...] = ()
    initializing: tuple[str, ...] = ()  # outermost first


class Thrown(NamedTuple):
    class_name: str
    message: str | None
    stack: tuple[Frame, ...] = ()


class Failure(NamedTuple):
    thread: str
    chain: tuple[Thrown, ...]
    """The uncaught exception, then its causes, down to the first one behind a NoClassDefFoundError."""


class Race(NamedTuple):
    field: str  # as "Download.percent", "java.util.ArrayList.size" or "int[]"
    earlier: Event  # without recording, these have only their thread, kind and frame
    later: Event


@dataclass(frozen=True)
class Execution:
    verdict: Verdict
    ending: Ending
    schedule: Schedule
    """What really ran, with its setup: running this gives the same execution again."""
    steps: int
    output: str = ""  # standard output
    errors: str = ""  # standard error
    exit_status: int = 0
    failure: Failure | None = None
    races: tuple[Race, ...] = ()
    diverged_at: int | None = None
    """The index of the first turn that could not be taken as it was given."""
    cycle_start: int | None = None
    """In a livelock, the state after this step is the state after the last one."""
    refusals: tuple[str, ...] = ()
    """The sandbox's message for each side effect that it refused."""
    # The rest is filled in only when recording.
    events: tuple[Event, ...] = ()
    events_dropped: int = 0  # from the start of a very long execution
    threads: tuple[ThreadState, ...] = ()  # in order of starting

    @property
    def failed(self) -> bool:
        """Whether something worse than a race happened."""
        return self.ending is Ending.FAILED


class Outcome(NamedTuple):
    execution: Execution
    schedules: int  # how many printed the same and ended in the same way


@dataclass(frozen=True)
class Batch:
    """The result of running some numbered schedules. It stops at a failure, but goes on after a race."""

    schedules: int = 0
    steps: int = 0
    bounded: int = 0  # how many hit the step bound
    most_threads: int = 0
    failure: Execution | None = None
    race: Execution | None = None  # the first whose verdict is a data race
    refusals: tuple[str, ...] = ()
    outcomes: tuple[Outcome, ...] = ()  # only under `Options.outcomes`
