"""A thread's VM stack: each frame's PC, named locals and operands."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.text import Text

from tjvm.classfile.errors import ClassFileError
from tjvm.classfile.model import ClassFile, Code
from tjvm.classfile.verifier.flow import Subject
from tjvm.classfile.verifier.inference import Inferrer
from tjvm.engine.frames import StackFrame, read_value
from tjvm.heap.layout import Slot
from tjvm.teach.scene import MOST_FRAMES, Scene, is_own
from tjvm.teach.text import BOLD, FAINT, Pane, faint, joined, line

_MOST_SHOWN = 30
_REFERENCES = "L[NU"  # the verifier's letters


class Variable(NamedTuple):
    name: str
    descriptor: str
    value: Any


def frames(scene: Scene) -> Pane:
    actor = scene.selected
    stack = scene.frames(actor)
    if not stack:
        return Pane("Frames", [line(scene.thread(actor.id), " has ended.")])
    # A frame's operands end where the locals of the one above it begin.
    ends = [actor.thread.sp, *(frame.locals_address for frame in stack)]
    visible = [(frame, end) for frame, end in zip(stack, ends, strict=False) if not frame.is_hidden]
    lines: list[Text] = []
    for own, group in itertools.groupby(visible[:_MOST_SHOWN], lambda pair: is_own(pair[0])):
        stretch = list(group)
        if own:
            lines += (text for frame, end in stretch for text in _frame(scene, frame, end))
        else:
            names = (scene.case.short(str(frame.java_method)) for frame, _ in stretch)
            lines.append(faint("in " + " ← ".join(names)))
    if len(visible) > _MOST_SHOWN:
        lines.append(faint(f"… {'over ' * (len(stack) == MOST_FRAMES)}{len(visible) - _MOST_SHOWN} more"))
    return Pane("Frames", lines or [line(scene.thread(actor.id), " has yet to begin.")])


def _frame(scene: Scene, frame: StackFrame, end: int) -> Iterator[Text]:
    method = frame.java_method
    place = f"{method.holder.file.source_file}:{frame.line}  " * (frame.line >= 0)
    yield line((scene.case.short(str(method)), BOLD), (f"  {place}PC {frame.bci}", FAINT))
    named = [f"{each.name}={scene.value(each.value, each.descriptor)}" for each in variables(frame)]
    stack = ", ".join(scene.value(each.value, each.descriptor) for each in operands(frame, end))
    yield line(("  locals ", FAINT), joined("  ", named or ["none"]), ("   operands ", FAINT), f"[{stack}]")


def variables(frame: StackFrame) -> list[Variable]:
    """Those in scope. Without debugging information they go by their slots' numbers."""
    code, bci = frame.java_method.info.code, frame.bci
    if code is None:
        return []
    types = _types(frame)[0]
    table = _variable_table(code)
    rows = [(slot, name, kind) for start, length, name, kind, slot in table if start <= bci < start + length]
    if not table:
        rows = [(slot, f"#{slot}", kind) for slot, kind in enumerate(types) if kind[0] in "IJFDL[N"]
    return [
        Variable(name, descriptor, frame.local(descriptor[0].replace("N", "L"), slot))
        for slot, name, descriptor in sorted(rows)
        if slot < code.max_locals
    ]


def operands(frame: StackFrame, end: int) -> list[Variable]:
    """From the bottom up. Slots do not say whether they hold an int or a float, but the verifier can."""
    addresses = range(frame.locals_address + frame.java_method.locals_size, end, Slot.SIZE)
    letters = ("L" if kind[0] in _REFERENCES else kind[0] for kind in _types(frame)[1])
    return [
        Variable("", letter, read_value(frame.area, letter, address))
        for address, letter in zip(addresses, letters, strict=False)
        if letter.isupper()  # not the second half of a long or a double
    ]


_variable_table = functools.lru_cache(maxsize=256)(lambda code: code.local_variables)

_Types = tuple[list[str], list[str]]  # of the locals and of the operands


def _types(frame: StackFrame) -> _Types:
    method = frame.java_method
    lineage = tuple(ancestor.name for ancestor in method.holder.ancestors)
    code = method.info.code
    return (
        _infer(method.holder.file, lineage, method.index, code).get(frame.bci, ([], [])) if code else ([], [])
    )


class _Recorder(Inferrer):
    """Keeps the types before every instruction, where the verifier keeps those where paths meet."""

    def _check_operands(self) -> None:
        super()._check_operands()
        self.joins.update(self.offsets)


@functools.lru_cache(maxsize=256)
def _infer(file: ClassFile, lineage: tuple[str, ...], index: int, code: Code) -> dict[int, _Types]:
    recorder = _Recorder(Subject(file, lineage), index, file.methods[index], code)
    try:
        recorder.run()
    except ClassFileError:  # the two kinds of verifier differ in a few corners
        return {}
    return {bci: (state.locals, state.stack) for bci, state in recorder.states.items()}
