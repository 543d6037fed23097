"""Boxes. `valueOf` makes a virtual object too: only one that escapes is looked for in the library's cache."""

from tjvm.classes.members import JavaMethod
from tjvm.classes.records import Site
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, when
from tjvm.codegen.values import I1, I32, I64, Value, const, select
from tjvm.engine.jit.knowledge import CLASS, NOT_NULL
from tjvm.engine.jit.objects import Objects
from tjvm.engine.jit.references import NULL, Box, Constant, Escapes, Ref, Virtual, as_ref
from tjvm.engine.quick import NUMBERS
from tjvm.heap.kinds import REFERENCE
from tjvm.heap.layout import ArrayHeader, address_of
from tjvm.heap.region import SITE_SCALE

# By the class and the descriptor of its valueOf: the lowest number that is cached.
_LOWEST = {
    ("java/lang/Integer", "(I)Ljava/lang/Integer;"): -128,
    ("java/lang/Long", "(J)Ljava/lang/Long;"): -128,
    ("java/lang/Character", "(C)Ljava/lang/Character;"): 0,
}


class Boxes(Objects):
    def try_boxing(self, callee: JavaMethod) -> bool:
        """Stand in for the call, if it is one of those."""
        klass = callee.holder
        lowest = _LOWEST.get((klass.name, callee.descriptor))
        if lowest is None or callee.name != "valueOf" or self.allocates_at_once or self.code.forked:
            return False
        field = klass.field("value")
        number = self.state.stack[-field.kind.slots]
        if number is None or number.known is not None or (cache := self._cache_of(callee)) is None:
            return False
        box = Box(klass.address, field, (self.state.activation.context, self.pc), cache, lowest)
        self.state.objects[box] = {field.offset: self.pop(field.kind)}
        self.push(REFERENCE, box)
        return True

    def _cache_of(self, value_of: JavaMethod) -> Constant | None:
        """The one static array that the method reads, once that is there."""
        flow = self.program.flow(value_of)
        for instruction in flow.instructions if flow else ():
            pc = value_of.code + instruction.bci
            if self.region.bytes[pc] == NUMBERS["getstatic_reference"]:
                site = Site(self.region, pc * SITE_SCALE)
                statics, cache = self.constant((site.second,)), self.constant((site.second, site.first))
                if isinstance(statics, Constant) and self.is_initialized(statics):
                    return cache if isinstance(cache, Constant) else None
        return None

    def _number_in(self, box: Box) -> Value:
        [number] = (self.state.contents(box) or {}).values()
        return number

    def _place_in_cache(self, box: Box) -> tuple[Value, Value]:
        """Whether it has one, and the address of that element."""
        cache, index = address_of(box.cache), self._number_in(box).to(I64) - box.lowest
        is_cached = index.below(ArrayHeader.length.load(cache).to(I64))
        return is_cached, cache + ArrayHeader.SIZE + select(is_cached, index, 0) * REFERENCE.size

    def make_real(self, virtual: Virtual) -> Ref:
        if not isinstance(virtual, Box):
            return super().make_real(virtual)
        (is_cached, element), made = self._place_in_cache(virtual), Variable(None, I32)
        with self.code.unnoticed(), block() as done:
            with when(is_cached):
                made.set(memory.load(I32, element, "heap/reference element"))
                done.jump()
            fresh = super().make_real(virtual)
            self.initialize(fresh, virtual.field, self._number_in(virtual))
            made.set(fresh)
        reference = as_ref(made.get())
        self.learn({(NOT_NULL, reference.key): True, (CLASS, reference.key): virtual.shape})
        return reference

    def compare(self, first: Ref, second: Ref, equal: bool) -> Value:
        box, other = (first, second) if isinstance(first, Box) else (second, first)
        if not isinstance(box, Box) or other is box or other is NULL:
            return super().compare(first, second, equal)
        if isinstance(other, Box):
            raise Escapes(other)
        if isinstance(other, Virtual):
            return const(not equal, I1)
        is_cached, element = self._place_in_cache(box)
        is_same = is_cached & (memory.load(I32, element, "heap/reference element") == Value(I32, other.name))
        return is_same if equal else ~is_same
