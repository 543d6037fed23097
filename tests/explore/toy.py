"""A toy machine with the interface that strategies see, so that searches can be compared by the thousand."""

import random
from dataclasses import dataclass, field

from tjvm.explore.model import Kind
from tjvm.explore.strategies.base import Operation
from tjvm.explore.systematic.memo import Fingerprint
from tjvm.explore.systematic.reduction import Join

OUTPUT, MONITORS, THREADS, LIVES = 50, 100, 200, 300


@dataclass(eq=False)
class ToyActor:
    number: int
    code: list
    pc: int = 0
    seen: tuple = ()
    steps: int = 0
    permit: bool = False
    blocked: bool = False
    waits_on: int | None = None
    held: list = field(default_factory=list)

    @property
    def ended(self):
        return self.pc >= len(self.code)

    @property
    def instruction(self):
        return self.code[self.pc]

    @property
    def pending(self):
        name, where, *_ = self.instruction
        if name in ("lock", "relock"):
            return Operation(Kind.LOCK, MONITORS + where, True)
        return (
            Operation(Kind.PARK, THREADS + self.number, True)
            if name == "park"
            else Operation(Kind.READ, 0, False)
        )


class Toy:
    """The Control of one execution."""

    def __init__(self, program):
        self.actors = [ToyActor(number, code) for number, code in enumerate(program)]
        self.memory, self.owners, self.output = {}, {}, ()
        self.steps, self.exited, self.picks = 0, False, []

    @property
    def enabled(self):
        return [each for each in self.actors if not (each.ended or each.blocked or each.waits_on is not None)]

    @property
    def outcome(self):
        if self.exited:
            return "exited", self.output
        memory = frozenset(item for item in self.memory.items() if item[1])
        return memory, self.output, tuple((actor.seen, actor.ended) for actor in self.actors)

    def would_block(self, actor):
        name, where, *_ = actor.instruction
        return where in self.owners if name in ("lock", "relock") else name == "park" and not actor.permit

    def spins(self, actor):
        name, where, *values = actor.instruction
        return name == "await" and self.memory.get(where, 0) != values[0]

    def waits(self, actor):
        name, where, *_ = actor.instruction
        return self.would_block(actor) or (name == "join" and not self.actors[where].ended)

    def step(self, actor, pick):
        self.steps += 1
        actor.steps += 1
        self.touched = []
        if self.waits(actor):
            actor.blocked = True  # only ever a last resort, and toy programs have no timeouts
            return
        self._perform(actor, pick)
        while not actor.ended and actor.instruction[0] in ("unlock", "notify", "wait", "print", "forget"):
            self._perform(actor, pick)
        if actor.ended:
            self._touch(Kind.END, LIVES + actor.number)

    def _touch(self, kind, location, writes=True):
        self.touched.append(Operation(kind, location, writes))

    def _perform(self, actor, pick):
        name, where, *values = actor.instruction
        found = self.memory.get(where, 0)
        match name:
            case "await" if found != values[0]:
                self._touch(Kind.READ, where, False)
                return
            case "read" | "await" | "skip":
                self._touch(Kind.READ, where, False)
                actor.seen += (found,)
                actor.pc += values[0] if name == "skip" and found else 0
            case "cas" | "write":
                swaps = name == "write" or found == values[1]
                self._touch(Kind.UPDATE, where, swaps)
                actor.seen += (swaps,)
                self.memory[where] = values[0] if swaps else found
            case "lock" | "relock":
                self._touch(Kind.LOCK, MONITORS + where)
                self.owners[where] = actor
            case "unlock" | "wait":
                self._touch(Kind.UNLOCK, MONITORS + where)
                del self.owners[where]
                actor.waits_on = where if name == "wait" else None
            case "notify":
                if waiters := [each for each in self.actors if each.waits_on == where]:
                    waiters[pick(len(waiters))].waits_on = None
            case "park":
                self._touch(Kind.PARK, THREADS + actor.number)
                actor.permit = False
            case "unpark":
                self._touch(Kind.UNPARK, THREADS + where)
                self.actors[where].permit = True
            case "print":
                self._touch(Kind.WRITE, OUTPUT)
                self.output += ((actor.number, actor.seen),)
            case "forget":
                actor.seen = ()
            case "exit":
                self.exited = True
        actor.pc += 1


class ToyLens:
    def is_alone(self, toy):
        return False

    def runnable(self, toy):
        return toy.enabled

    def pending(self, actor):
        return actor.pending

    def would_block(self, toy, actor):
        return toy.would_block(actor)

    def operations(self, toy, actor):
        return toy.touched

    def ending(self, toy):
        return [Operation(Kind.EXIT, OUTPUT, False)] * toy.exited

    def state(self, actor):
        return actor.pc

    def glance(self, toy):
        return 0

    def fingerprint(self, toy):
        threads = tuple((a.pc, a.seen, a.permit, a.blocked, a.waits_on) for a in toy.actors)
        memory = frozenset(item for item in toy.memory.items() if item[1])
        return Fingerprint(hash((memory, toy.output, threads)))

    def joined(self, toy, actor):
        name, other, *_ = actor.instruction
        return Join(LIVES + other, not toy.actors[other].ended) if name == "join" else None

    def catches_up(self, toy, actor, since):
        return False

    def needs_permit(self, toy, actor):
        return True


def run(program, strategy):
    """The outcome, or None if the strategy abandoned the execution."""
    toy, idle = Toy(program), 0
    strategy.begin(toy)
    while toy.enabled and not toy.exited and idle < 12:
        idle = idle + 1 if all(toy.spins(each) or toy.waits(each) for each in toy.enabled) else 0
        if not (turn := strategy.choose(toy, toy.enabled)):
            return None
        toy.step(turn[0], lambda count: strategy.pick(toy, count))
    return toy.outcome


def all_outcomes(program, preemptions=None):
    """By plain enumeration of the states, which shares nothing with the search under test."""
    outcomes, seen, stack = set(), set(), [()]
    while stack:
        toy, moves, spent, last = Toy(program), stack.pop(), 0, None
        for number, answer in moves:
            spent += last not in (None, number) and toy.actors[last] in _movers(toy)
            toy.step(toy.actors[last := number], lambda count, answer=answer: answer % count)
        threads = tuple((a.pc, a.seen, a.permit, a.waits_on) for a in toy.actors)
        state = toy.outcome, frozenset(toy.memory.items()), threads, preemptions is not None and (spent, last)
        if state in seen or (preemptions is not None and spent > preemptions):
            continue
        seen.add(state)
        if toy.exited or not _movers(toy):
            outcomes.add(toy.outcome)
            continue
        answers = range(max(1, sum(actor.waits_on is not None for actor in toy.actors)))
        stack += [(*moves, (actor.number, answer)) for actor in _movers(toy) for answer in answers]
    return outcomes


def _movers(toy):
    return [actor for actor in toy.enabled if not toy.waits(actor) and not toy.spins(actor)]


def random_program(seed, spins=True, forgets=False):
    """Threads that forget what they have seen come to the same state in many ways."""
    chance = random.Random(seed)
    threads = chance.choice([2, 3, 3, 4])
    names = ["read", "write", "cas", "skip", "lock", "lock", "park", "unpark", "join", "print", "exit"]
    names = ["write", *chance.sample([*names, *["await"] * 2 * spins], 5)]

    def statement(held):
        name, variable, value = chance.choice(names), chance.randint(1, 2), chance.randint(1, 2)
        if name == "lock" and variable not in held:
            inner = [part for _ in range(chance.randint(0, 2)) for part in statement([*held, variable])]
            signal = chance.choice(
                [[], [], [("notify", variable)], [("wait", variable), ("relock", variable)]]
            )
            return [("lock", variable), *inner, *signal, ("unlock", variable)]
        if name == "skip":
            skipped = statement(held)
            return [("skip", variable, len(skipped)), *skipped]
        if name in ("unpark", "join"):
            return [(name, chance.randrange(threads))]
        if name == "print":
            return [("read", variable), ("print", 0)]
        return [("read" if name == "lock" else name, variable, value, chance.randint(0, 1))]

    most = {2: 5, 3: 3, 4: 2}[threads]

    def forgetting():
        return [("forget", 0)] * (forgets and chance.random() < 0.7)

    return [
        [
            part
            for _ in range(chance.randint(most - 1, most + forgets))
            for part in statement([]) + forgetting()
        ]
        for _ in range(threads)
    ]
