"""Captures a thread's stack for a Throwable, as an int[] of (method, PC) pairs."""

from tjvm.classes.records import CONSTRUCTOR, FILLS_STACK_TRACE, HIDDEN, MethodRecord
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, block, each, loop, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I32, I64, Value, select
from tjvm.engine.records import Context, Frame
from tjvm.engine.subtypes import is_subtype

MAX_DEPTH = 1024
PAIR_SIZE = 8
# Set in the first PC if the exception arose in a hidden frame, not counting the glue that made it.
FROM_HIDDEN = 1 << 31


@routine(I64, I64, I64, I64, returns=I64)
def capture(thread: Value, fp: Value, exception_class: Value, target: Value) -> Value:
    """Counts the frames to show from `fp` down, and writes them to `target` unless that is 0."""
    end, first, count = Context.stack_end.load(thread), Variable(fp), Variable(0)
    with loop() as skipping:  # the frames that are building the exception itself
        skipping.require(first.get() < end)
        method = Frame.method.load(first.get())
        skipping.require(MethodRecord.traits.load(method) & (CONSTRUCTOR | FILLS_STACK_TRACE) != 0)
        skipping.require(is_subtype(exception_class, MethodRecord.holder_address.load(method)))
        first.add(Frame.SIZE)
    with block() as full, each(first.get(), end, Frame.SIZE) as frame:
        method = Frame.method.load(frame)
        with when(MethodRecord.traits.load(method) & HIDDEN == 0):
            with when(target != 0):
                pair = target + count.get() * PAIR_SIZE
                memory.store(pair, method.to(I32))
                from_hidden = (count.get() == 0) & (frame > first.get() + Frame.SIZE)
                pc = Frame.pc.load(frame) | select(from_hidden, FROM_HIDDEN, 0)
                memory.store(pair + PAIR_SIZE // 2, pc.to(I32))
            count.add(1)
            full.jump_if(count.get() == MAX_DEPTH)
    return count.get()
