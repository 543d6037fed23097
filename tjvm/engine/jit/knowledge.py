"""What is known or guessed about references: which are null, constant, or of what class."""

from collections.abc import Callable, Hashable

from tjvm.classes.records import INITIALIZED, ClassRecord, Mirror, Statics, interface_bit
from tjvm.codegen import memory
from tjvm.codegen.flow import Label, Variable, when
from tjvm.codegen.records import Field
from tjvm.codegen.values import I1, I32, Value, computed, const
from tjvm.engine.jit.guesses import Classes
from tjvm.engine.jit.operands import Operands
from tjvm.engine.jit.program import Path, Program
from tjvm.engine.jit.references import NULL, Address, Constant, Facts, Ref, Test, Virtual, as_ref
from tjvm.engine.subtypes import TableEntry, search_supertypes, table_entry
from tjvm.heap.layout import ALIGNMENT_BITS, ArrayHeader, Header, Shape, address_of

NOT_NULL, CLASS = "not null", "class"  # a CLASS says nothing about null. A class's address is a sort too.

# These are zero only until they are first needed.
_SET_LATER = (ClassRecord.array, ClassRecord.statics, Shape.mirror)
_DISPATCHING = ("invoke_virtual", "invoke_inherited", "invoke_interface", "invoke_interface_object")
_CASTS = ("checkcast_quick", "instanceof_quick")
_MOST_GUESSES, _LEAST_SHARE = 2, 0.3


class Knowledge(Operands):
    def __init__(self, program: Program, unit: int) -> None:
        super().__init__(program, unit)
        self.code.knowledge = self
        self.ruled_out: tuple[int, ...] = ()  # classes and methods that earlier copies of this call handle
        self.alternatives: list[tuple[str, tuple[int, ...], float]] = []  # copies still to be written

    def cached(self, sort: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        value: Value | None = self.state.facts.get((sort, key))
        if value is None:
            value = compute()
            self.learn({(sort, key): value})
        return value

    # Constants. Nothing moves while compiled code runs, so they are loaded as invariants.

    def constant(self, path: Path, stable_depth: int = 0) -> Ref:
        shape = self.program.shape_of(path)
        return Constant(path, shape, stable_depth) if shape else NULL

    def load_constant(self, path: Path) -> Value:
        def load() -> Value:
            address = self.load_constant(path[:-1]).scaled(ALIGNMENT_BITS) + path[-1] if path[1:] else path[0]
            invariant = self.code.module.metadata("!{}")
            return computed(I32, f"load i32, {memory.pointer(address)}, align 4, !invariant.load {invariant}")

        return self.cached("constant", path, load)

    def load_address(self, reference: Ref) -> Value:
        return self.cached("address", reference.key, lambda: Value.scaled(reference, ALIGNMENT_BITS))

    def root(self, root: Value) -> Value:
        return super().root(root) if root.known is None else self.constant((root.known,))

    def recall(self, field: Field, record: Value) -> Value | None:
        if record.known is not None:
            value = field.read(self.region, record.known)
            if not value and field is TableEntry.word:  # the call has yet to be made on this class
                self.guesses.rest_on(record.known, bytes(field.size))
            return None if not value and field in _SET_LATER else const(value, field.STAGED)
        if not isinstance(record, Address):
            return None
        reference = record.reference
        if field is Header.shape and (shape := self.known_class(reference)):
            return const(shape)
        if isinstance(reference, Constant) and field in (ArrayHeader.length, Mirror.reflects):
            return const(self.program.bits_at(reference.path, field.offset, field.size), field.STAGED)
        return self.cached(field.name, reference.key, lambda: field.fetch(record))

    def is_initialized(self, statics: Constant) -> bool:
        return self.program.bits_at(statics.path, Statics.state.offset, 4) == INITIALIZED % 2**32

    def use_class(self, statics_root: Value) -> Value:
        if statics_root.known is not None:
            statics = self.root(statics_root)
            if isinstance(statics, Constant) and self.is_initialized(statics):
                return address_of(statics)
        with self.code.unnoticed():
            return super().use_class(statics_root)

    # Null. Address 0 reads as zeros, so a check of an array's length or an object's class rules it out too.

    def is_not_null(self, reference: Ref) -> bool:
        return isinstance(reference, Constant | Virtual) or (NOT_NULL, reference.key) in self.state.facts

    def compare(self, first: Ref, second: Ref, equal: bool) -> Value:
        if first.known == 0:
            first, second = second, first
        if first.key == second.key:
            return const(equal, I1)
        if isinstance(first, Constant) and isinstance(second, Constant):
            return const(self.program.inspect(lambda a, b: a == b, first.path, second.path) == equal, I1)
        if (
            isinstance(first, Virtual)
            or isinstance(second, Virtual)
            or (second is NULL and self.is_not_null(first))
        ):
            return const(not equal, I1)
        name = self.code.assign(f"icmp {'eq' if equal else 'ne'} {first}, {second.name}")
        if_different: Facts = {(NOT_NULL, first.key): True} if second is NULL else {}
        return Test(name, {}, if_different) if equal else Test(name, if_different, {})

    def dereference(self, reference: Value) -> Value:
        reference = as_ref(reference)
        if self.name not in _DISPATCHING and self.name[1:] not in ("aload", "astore"):
            self.guard(reference != NULL)
        return address_of(reference)

    def checked_index(self, array: Value, index: Value) -> Value:
        assert isinstance(array, Address)
        length = ArrayHeader.length.load(array)
        if index.known is not None and length.known is not None:
            self.guard(const(0 <= index.known < length.known, I1))
        elif ("index " + index.name, array.reference.key) not in self.state.facts:
            self.guard(index.below(length))
        self.learn(
            {(NOT_NULL, array.reference.key): True, ("index " + index.name, array.reference.key): True}
        )
        return index.unsigned()

    # Classes.

    def known_class(self, reference: Ref) -> int:
        if isinstance(reference, Constant | Virtual):
            return reference.shape
        shape: int = self.state.facts.get((CLASS, reference.key), 0)
        return shape

    def declare(self, value: Value | None, descriptor: str) -> None:
        """The verifier has shown that the value is of this type."""
        holder = self.state.activation.method.holder
        if (
            type(value) is Ref
            and value is not NULL
            and (shape := self.program.exact_class(descriptor, holder))
        ):
            self.learn({(CLASS, value.key): shape})

    def classes_met(self) -> Classes:
        return self.guesses.classes(self.pc, self.instruction.length)

    def _has_class(self, reference: Ref, shape: int) -> Value:
        test = self.class_of(address_of(reference)) == shape
        if test.known is not None:
            return test
        return Test(test.name, {(NOT_NULL, reference.key): True, (CLASS, reference.key): shape}, {})

    def split(self, condition: Value, case: int, share: float) -> None:
        """Go on as if the condition held, and have the instruction written again for when it does not."""
        rest, other = Label(), self.code.fresh("otherwise")
        with self.code.unnoticed():
            self.code.terminate(
                f"br {condition}, label %{rest.name}, label %{other}{self.odds(share, 1 - share)}"
            )
        rest.place()
        self.alternatives.append((other, (*self.ruled_out, case), self.state.weight * (1 - share)))
        self.state.weight *= share

    def odds(self, *shares: float) -> str:
        weights = ", ".join(f"i32 {round(share * 200) * 5 + 1}" for share in shares)
        return ", !prof " + self.code.module.metadata(f'!{{!"branch_weights", {weights}}}')

    def receiver_class(self, receiver: Value) -> Value:
        if not isinstance(receiver, Address):
            return self.class_of(receiver)
        reference = receiver.reference
        is_open = not self.known_class(reference) and reference is not NULL
        if is_open and not self.code.forked and len(self.ruled_out) < _MOST_GUESSES:
            self._guess_receiver(reference, self.classes_met())
        self.guard(reference != NULL)
        return self.class_of(receiver)

    def _guess_receiver(self, reference: Ref, met: Classes) -> None:
        counts = {shape: count for shape, count in met.counts.items() if shape not in self.ruled_out}
        # A call that has met a second class since the unit was first compiled may well meet a third.
        is_settled = len(met.counts) == 1 or self.unit not in self.program.unit_sizes
        if len(counts) == 1 and not met.others and is_settled:
            self.guesses.expect_only(self.pc, self.instruction.length, met)
            self.guard(self._has_class(reference, *counts))
        elif counts and self.name != "aastore":
            shape = next(iter(counts))
            share = counts[shape] / (sum(counts.values()) + met.others or 1)
            has_few = len(met.counts) <= _MOST_GUESSES and not met.others
            if has_few or (share >= _LEAST_SHARE and self.is_worth_splitting(shape, counts)):
                self.split(self._has_class(reference, shape), shape, share)
                self.learn({(NOT_NULL, reference.key): True, (CLASS, reference.key): shape})

    def is_worth_splitting(self, shape: int, counts: dict[int, int]) -> bool:
        raise NotImplementedError

    def interface_methods(self, klass: Value, interface: Value) -> Value:
        if klass.known is None or interface.known is None:
            with self.code.unnoticed():
                return super().interface_methods(klass, interface)
        return const(
            klass.known and self.program.area.at(klass.known).interface_tables.get(interface.known, 0)
        )

    def is_instance(self, reference: Value, klass: Value, null_is: bool = False) -> Value:
        reference, area = as_ref(reference), self.program.area
        if reference is NULL or not self.code.reachable:
            return const(null_is, I1)
        if klass.known is None:
            with self.code.unnoticed():
                return super().is_instance(reference, klass, null_is)
        target = area.at(klass.known)
        is_certain = target.name == "java/lang/Object" or (klass.known, reference.key) in self.state.facts
        met = self.classes_met() if self.name in _CASTS else Classes({}, 0, True)
        if not is_certain and not self.known_class(reference) and len(met.counts) == 1 and not met.others:
            self._guess_class(reference, met)
        if not is_certain and not self.known_class(reference):
            return self._test_class(reference, klass.known, null_is, met)
        answer = is_certain or area.at(self.known_class(reference)).is_subtype_of(target)
        return const(answer, I1) if answer == null_is else self.compare(reference, NULL, equal=null_is)

    def _guess_class(self, reference: Ref, met: Classes) -> None:
        self.guesses.expect_only(self.pc, self.instruction.length, met)
        [shape] = met.counts
        condition = self._has_class(reference, shape)
        self.guard(
            condition | (reference == NULL) if met.saw_null and not self.is_not_null(reference) else condition
        )
        self.learn({(CLASS, reference.key): shape})

    def _test_class(self, reference: Ref, klass: int, null_is: bool, met: Classes) -> Value:
        area = self.program.area
        target, shape = area.at(klass), self.class_of(address_of(reference))
        lessons: Facts = {(klass, reference.key): True}
        if self.program.is_exact(klass):
            matches = shape == klass
            lessons[CLASS, reference.key] = klass
        elif target.display_offset:
            matches = table_entry(shape, const(target.display_offset)) == klass
        else:
            likely = [each for each in met.counts if area.at(each).is_subtype_of(target)][:3] or [klass]
            quick = shape == likely[0]
            for each in likely[1:]:
                quick |= shape == each
            answer = Variable(quick)
            is_possible = shape != 0
            if target.is_interface:
                is_possible = ClassRecord.interface_bits.load(shape) & interface_bit(klass) != 0
            with self.code.unnoticed(), when(~quick & is_possible):
                answer.set((shape == klass) | search_supertypes(shape, klass))
            matches = answer.get()
        if null_is and met.saw_null and not self.is_not_null(reference):
            return Test((matches | (reference == NULL)).name, lessons, {})
        if null_is and not met.saw_null:  # a cast that fails only exits, so it may fail for null too
            self.guesses.expect_no_null(self.pc)
        return Test(matches.name, lessons | {(NOT_NULL, reference.key): True}, {})
