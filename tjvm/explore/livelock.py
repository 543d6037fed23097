"""Proves that an execution can go on for ever: it has come back to a state, and was fair on the way."""

from typing import TYPE_CHECKING, NamedTuple

from tjvm.threads.records import OUTSIDE, RUNNABLE

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor
    from tjvm.explore.control import Control

_MOST_STATES = 4096


class Cycle(NamedTuple):
    start: int  # the step after which the state was the same
    awaits_timeout: bool  # only time can break it


class States:
    def __init__(self) -> None:
        self._seen: dict[int, int] = {}  # to the earliest step with that state
        self._stacks: dict[int, tuple[int, int]] = {}  # by thread: when it last stepped, and a hash

    def copy(self) -> States:
        copied = States()
        copied._seen, copied._stacks = self._seen.copy(), self._stacks.copy()
        return copied

    def cycle(self, control: Control) -> Cycle | None:
        live, now = [actor for actor in control.actors if not actor.ended], control.steps
        threads = [(actor.number, actor.state, actor.thread.permit, self._stack(actor)) for actor in live]
        state = hash((control.search.digest, control.effects, control.draws, *threads))
        if len(self._seen) == _MOST_STATES and state not in self._seen:
            self._seen.clear()
        start = self._seen.setdefault(state, now)
        idle = [actor for actor in live if actor.last_step <= start]
        if start == now or any(a.state in (RUNNABLE, OUTSIDE) or a.last_enabled >= start for a in idle):
            return None
        return Cycle(start, any(actor.deadline for actor in idle))

    def _stack(self, actor: Actor) -> int:
        known = self._stacks.get(actor.number)
        if not known or known[0] != actor.last_step:
            thread = actor.thread
            mapping = thread.vm.region.mapping
            parts = (
                mapping[thread.locks : thread.sp],
                mapping[thread.fp : thread.stack_end],
                thread.hash_state,
            )
            known = self._stacks[actor.number] = actor.last_step, hash(parts)
        return known[1]
