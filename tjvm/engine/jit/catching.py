"""A throw whose handler is in the same unit is a jump. Any other is left to the interpreter."""

from tjvm.classes.records import PoolEntry
from tjvm.codegen.values import Value
from tjvm.engine.jit.boxes import Boxes
from tjvm.engine.jit.references import as_ref
from tjvm.engine.jit.state import Suspended

_PASSES, _UNKNOWN = -1, -2  # in place of a handler's index


class Catching(Boxes):
    def throw(self, exception: Value) -> None:
        if not self.code.reachable:
            return
        state, shape = self.state, self.known_class(as_ref(exception))
        for frame in reversed((*state.activation.callers, state.suspended(0))):
            target = self._handler_in(frame, shape)
            if target >= 0 and self.guesses.was_led_to(frame.activation.code + target):
                self.state = state.copy()
                self.state.activation, self.state.locals = frame.activation, frame.locals
                self.state.stack = [exception]
                self.go_to(target)
                self.state = state
                return
            if target != _PASSES or frame.activation.is_synchronized:
                break
        self.bail()

    def _handler_in(self, frame: Suspended, shape: int) -> int:
        method, area = frame.activation.method, self.program.area
        for start, end, target, catches in method.info.code.handlers if method.info.code else ():
            if not start <= frame.bci < end:
                continue
            if not catches:
                return target
            entry = method.holder.pool + catches * PoolEntry.SIZE
            if not (caught := PoolEntry.first.read(self.region, entry)):
                self.guesses.rest_on(entry + PoolEntry.first.offset, bytes(PoolEntry.first.size))
            if not caught or not shape:
                return _UNKNOWN
            if area.at(shape).is_subtype_of(area.at(caught)):
                return target
        return _PASSES
