"""An interpreter that notes each lock that the program takes or frees. Only `--trace lock` loads it, so other
runs pay nothing."""

from tjvm.classes.records import ClassRecord, MethodRecord
from tjvm.codegen.builder import Module
from tjvm.codegen.flow import when
from tjvm.codegen.native import compile_object
from tjvm.codegen.values import I32, Operand, Value, const, select
from tjvm.engine.handlers import define_interpreter
from tjvm.engine.interpreter import Interpreter
from tjvm.engine.records import Context, Frame
from tjvm.heap.kinds import INT, REFERENCE, Kind
from tjvm.heap.layout import Slot, reference_to
from tjvm.vm.lock_records import CALLED, FREED, LOG, NOTES, NOTIFIED_NOBODY, TAKEN, LockLog, LockNote

_NOTES_PER_SLICE = 1000


class _Noting(Interpreter):
    def _note(self, fp: Value, pc: Value, kind: int, reference: Value, detail: Operand = 0) -> None:
        method = Frame.method.load(fp)
        with when(ClassRecord.application.load(MethodRecord.holder_address.load(method)) != 0):
            count = LockLog.count.load(LOG)
            LockLog.count.store(LOG, count + 1)
            note = count * LockNote.SIZE + NOTES
            LockNote.method.store(note, method)
            LockNote.pc.store(note, pc)
            LockNote.callee.store(note, self.method)
            LockNote.lock.store(note, reference)
            LockNote.kind.store(note, kind)
            LockNote.detail.store(note, detail)
            with when(count >= _NOTES_PER_SLICE):
                self.end_slice()

    def _note_top_monitor(self, kind: int) -> None:
        entry = Context.locks.load(self.thread)
        self._note(self.fp, self.pc, kind, Slot.reference.load(entry), Slot.primitive.load(entry))

    def lock(self, holder: Value) -> None:
        super().lock(holder)
        self._note_top_monitor(TAKEN)

    def unlock(self) -> None:
        self._note_top_monitor(FREED)
        super().unlock()

    def notified_nobody(self, holder: Value) -> None:
        self._note(self.fp, self.pc, NOTIFIED_NOBODY, reference_to(holder))

    def leave(self, kind: Kind | None) -> None:
        """To the VM a ReentrantLock is ordinary code, so it is the calls to one that are noted."""
        with when(MethodRecord.holder_address.load(self.method) == LockLog.explicit_lock.load(LOG)):
            caller, receiver = self.fp + Frame.SIZE, self.local(REFERENCE, const(0, I32))
            succeeded = select(self.peek(INT, const(Slot.SIZE)) != 0, const(1, I32), 0) if kind else 1
            self._note(caller, Frame.pc.load(caller), CALLED, receiver, succeeded)
        super().leave(kind)


def build(name: str) -> bytes:
    module = Module()
    define_interpreter(module, name, _Noting)
    return compile_object(str(module))
