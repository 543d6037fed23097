"""Explains a deadlock: who waits for whom, since when, and how to break the cycle."""

from collections.abc import Iterator

from tjvm.explore.model import Event, Kind, ThreadState, Verdict, Wait
from tjvm.explore.report import advice
from tjvm.explore.report.case import Case, Explanation, own_frame
from tjvm.explore.report.document import (
    Arrow,
    Block,
    Paragraph,
    Section,
    Text,
    WaitGraph,
    listed,
    name,
    say,
)

_MOST_THREADS = 8
_NOTIFICATIONS = (Kind.NOTIFY, Kind.NOTIFY_ALL)


def explain(case: Case) -> Explanation:
    return _Deadlock(case).explanation()


class _Deadlock:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.waits = {thread.id: thread.wait or Wait("park") for thread in case.unfinished()}
        self.cycle = self._find_cycle()
        busy = [each.id for each in case.unfinished() if own_frame(each.stack)]
        # Those that others wait for, and those that wait inside the program's code, come before joiners.
        busy.sort(key=lambda each: (not case.threads[each].initializing, self.waits[each].kind == "join"))
        self.culprits = list(dict.fromkeys([*self.cycle, *busy])) or list(self.waits)
        self.key: list[Event] = []

    def _find_cycle(self) -> list[str]:
        done: set[str] = set()
        for thread in sorted(self.waits, key=lambda each: not self.case.threads[each].initializing):
            path: list[str] = []
            while thread in self.waits and thread not in done:
                done.add(thread)
                path.append(thread)
                thread = self.waits[thread].owner
            if thread in path:
                return path[path.index(thread) :]
        return []

    def explanation(self) -> Explanation:
        shown = self.culprits[:_MOST_THREADS]
        blocks: list[Block] = [self._graph(shown)]
        for thread in shown:
            blocks += self._account(self.case.threads[thread])
        if rest := [thread for thread in self.waits if thread not in shown]:
            idle = not any(own_frame(self.case.threads[thread].stack) for thread in rest)
            verb = "Idle, with no work to do" if idle else "Also waiting"
            blocks.append(Paragraph(say("{}: {}.", verb, listed(map(self.case.thread, rest)))))
        clinit = self.case.execution.verdict == Verdict.CLINIT_DEADLOCK
        return Explanation(
            "Class-initialisation deadlock" if clinit else "Deadlock",
            self._headline(),
            [Section("Who waits for whom" if self.cycle else "Who is waiting", blocks)],
            shown,
            self.key,
            self._advice(),
        )

    def _headline(self) -> Text:
        case, cycle = self.case, self.cycle
        if len(cycle) == 1:
            return say(
                "{} waits for {}, which only it could give up.", case.thread(cycle[0]), self._what(cycle[0])
            )
        if 1 < len(cycle) <= 3:
            clauses = (say("{} {}", case.thread(thread), self._has_and_needs(thread)) for thread in cycle)
            return say(
                "{}, so {} can go on.",
                say(", while ".join(["{}"] * len(cycle)), *clauses),
                "neither" if len(cycle) == 2 else "none",
            )
        if cycle:
            return say("{} threads wait in a circle, each for something that the next one has.", len(cycle))
        first = self.culprits[0]
        if initializing := case.threads[first].initializing:
            template = (
                "{} waits for {} inside the initialiser of {}, which other threads need to finish first."
            )
            return say(template, case.thread(first), self._what(first), case.thing(initializing[-1]))
        stuck = [thread for thread in self.culprits if self.waits[thread].kind != "join"] or self.culprits
        if len(stuck) == 1:
            return say(
                "{} waits for {}, and no thread is left to end the wait.",
                case.thread(first),
                self._what(first),
            )
        return say(
            "{} are all waiting, and no thread is left to wake any of them.", listed(map(case.thread, stuck))
        )

    def _has_and_needs(self, thread: str) -> Text:
        waiter = self.cycle[self.cycle.index(thread) - 1]
        wanted, needs = self.waits[waiter], say("waits for {}", self._what(thread))
        if wanted.kind == "initialization":
            return say("is initialising {} and {}", self.case.thing(wanted.subject), needs)
        return (
            say("holds {} and {}", self._lock(waiter), needs) if wanted.kind in ("monitor", "lock") else needs
        )

    def _last_event(self, thread: str) -> Event | None:
        return next((event for event in reversed(self.case.events) if event.thread == thread), None)

    def _lock(self, thread: str) -> Text:
        """The program knows the lock or future, not the blocker inside it."""
        wait, last = self.waits[thread], self._last_event(thread)
        inside = wait.kind in ("lock", "park") and last and last.call and last.receiver
        return self.case.thing(last.receiver if last and inside else wait.subject)

    def _what(self, thread: str) -> Text:
        wait, case = self.waits[thread], self.case
        match wait.kind:
            case "initialization":
                return say("{} to be initialised", case.thing(wait.subject))
            case "monitor":
                return say("the monitor of {}", self._lock(thread))
            case "lock":
                return say("the lock {}", self._lock(thread))
            case "wait":
                return say("a notification on {}", self._lock(thread))
            case "join":
                return say("{} to end", case.thread(wait.owner) if wait.owner else self._lock(thread))
        last = self._last_event(thread)
        return say("{} to return", name(case.called(last))) if last and last.call else say("another thread")

    def _graph(self, shown: list[str]) -> WaitGraph:
        arrows = []
        for thread in shown:
            what = "".join(span.text for span in self._what(thread))
            wait = self.waits[thread]
            is_held = wait.kind in ("monitor", "lock")
            arrows.append(Arrow(thread, what, wait.owner, thread in self.cycle, is_held))
        return WaitGraph(self.case.thread_names, arrows)

    def _account(self, state: ThreadState) -> Iterator[Block]:
        case, wait = self.case, self.waits[state.id]
        owner = case.thread(wait.owner) if wait.owner != state.id else say("it itself")
        whose = {
            "initialization": ", which {} is doing",
            "monitor": ", which {} holds",
            "lock": ", which {} holds",
        }
        clause = (
            say(whose.get(wait.kind, ", which is up to {}"), owner)
            if wait.owner and wait.kind != "join"
            else ()
        )
        yield Paragraph(say("{} waits for {}{}.", case.thread(state.id), self._what(state.id), clause))
        yield case.stack(state.stack)
        if last := self._last_event(state.id):
            self.key.append(last)
        for text in (*self._holdings(state), *self._remarks(state, wait)):
            yield Paragraph(text, indented=True)

    def _holdings(self, state: ThreadState) -> Iterator[Text]:
        case, waiting = self.case, self.waits[state.id]
        for klass in state.initializing:
            began = case.initializations.get(klass)
            why = say("{}, {}", case.where(began.frame), case.why_initialized(began)) if began else ()
            self.key += [began] if began else []
            yield say("It began to initialise {}{}.", case.thing(klass), why)
        for monitor in state.monitors:
            if waiting.kind != "wait" or waiting.subject != monitor:
                taken = self._taking(state.id, monitor)
                self.key += [taken] if taken else []
                since = say(", taken{}", case.where(taken.frame)) if taken and taken.frame else ()
                yield say("It holds the monitor of {}{}.", case.thing(monitor), since)
        for taken in self._locks_held(state.id):
            self.key.append(taken)
            yield say("It holds {}, taken{}.", case.thing(taken.receiver), case.where(taken.frame))

    def _taking(self, thread: str, monitor: str) -> Event | None:
        held: list[Event] = []
        for event in self.case.events:
            if (event.thread, event.subject) == (thread, monitor) and event.kind in (Kind.LOCK, Kind.UNLOCK):
                held = [*held, event] if event.kind == Kind.LOCK else held[:-1]
        return held[0] if held else None

    def _locks_held(self, thread: str) -> list[Event]:
        """The calls by which it took the `java.util.concurrent` locks that it has not unlocked."""
        held: dict[str, Event] = {}
        last = self._last_event(thread)
        for event in self.case.events:
            if event.thread == thread and event.call.startswith("java.util.concurrent.locks."):
                if event.call.endswith((".lock", ".lockInterruptibly")):
                    held.setdefault(event.receiver, event)
                elif event.call.endswith(".unlock"):
                    held.pop(event.receiver, None)
        if last and last.call.endswith((".await", ".awaitUninterruptibly")) and held:
            held.popitem()  # a condition's lock is given up for the wait
        return [each for each in held.values() if not last or each.receiver != last.receiver]

    def _remarks(self, state: ThreadState, wait: Wait) -> Iterator[Text]:
        case = self.case
        if wait.kind == "initialization" and (reason := self._why_needed(state.id)):
            yield say("It needs {} {}.", case.thing(wait.subject), case.why_initialized(reason))
        if wait.kind == "wait" and (missed := self._missed_notification(state.id)):
            self.key.append(missed)
            template = "The last notification came from {}{}, before this wait began."
            yield say(template, case.thread(missed.thread), case.where(missed.frame))
        elif wait.kind == "wait" and (stray := self._stray_notification(state.id)):
            self.key.append(stray)
            template = "{} called notify(){}, but that wakes one waiter, and it woke {}."
            yield say(template, case.thread(stray.thread), case.where(stray.frame), case.thread(stray.other))

    def _why_needed(self, thread: str) -> Event | None:
        last = self._last_event(thread)
        return last if last and last.kind == Kind.BLOCK and last.detail else None

    def _notifications(self, thread: str) -> tuple[list[Event], list[Event]]:
        """Those on the object that the thread waits on, before its wait and during it."""
        before: list[Event] = []
        during: list[Event] = []
        for event in self.case.events:
            if event.subject == self.waits[thread].subject:
                if event.kind in _NOTIFICATIONS and event.thread != thread:
                    during.append(event)
                elif event.kind == Kind.WAIT and event.thread == thread:
                    before, during = before + during, []
        return before, during

    def _missed_notification(self, thread: str) -> Event | None:
        before, during = self._notifications(thread)
        return before[-1] if before and not during and not before[-1].other else None

    def _stray_notification(self, thread: str) -> Event | None:
        return next((each for each in reversed(self._notifications(thread)[1]) if each.other), None)

    def _advice(self) -> str:
        case = self.case
        involved = self.cycle or self.culprits
        kinds = {self.waits[thread].kind for thread in involved}
        if case.execution.verdict == Verdict.CLINIT_DEADLOCK:
            reasons = {reason.detail for thread in involved if (reason := self._why_needed(thread))}
            if reasons & {"superclass", "default method"}:
                return advice.SUBCLASS
            if kinds <= {"initialization"}:
                return advice.CLASSES
            return advice.CLASS_AND_LOCK if self.cycle and kinds & {"monitor", "lock"} else advice.HELPER
        if self.cycle and kinds <= {"monitor", "lock"}:
            return advice.LOCK_ORDER if len(self.cycle) > 1 else advice.UPGRADE
        waiters = [case.threads[thread] for thread in involved if self.waits[thread].kind == "wait"]
        if any(set(each.monitors) - {self.waits[each.id].subject} for each in waiters):
            return advice.NESTED
        if any(self._stray_notification(each.id) for each in waiters):
            return advice.NOTIFY
        if waiters:
            return advice.LOST_SIGNAL
        if any(self._waits_in_a_pool(case.threads[thread]) for thread in involved):
            return advice.POOL
        return "" if any(own_frame(each.stack) for each in case.unfinished()) else advice.SHUT_DOWN

    def _waits_in_a_pool(self, state: ThreadState) -> bool:
        in_pool = any(frame.method == "runWorker" and not frame.application for frame in state.stack)
        return in_pool and own_frame(state.stack) is not None and self.waits[state.id].kind == "park"
