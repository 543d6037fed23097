"""What the verifier cannot tell from one class file, and how other classes settle it.

Reading bytecode never loads a class. It notes questions, in the order in which HotSpot meets them;
answering them in that order loads the classes that HotSpot loads, and no others.
"""

from typing import Protocol

from tjvm.classfile.bytecode import MNEMONICS
from tjvm.classfile.model import ClassFile
from tjvm.classfile.verifier.types import EITHER, INITIALIZED, NULL, OBJECT, show

# (first, EITHER, second) asks only that two classes which meet in one slot can be loaded.
# (source, target) asks whether a class is assignable to another; a source of "[" stands for any array.
# (receiver type, owner, name, descriptor) asks whether this class may use that member of its superclass
# through such a receiver (JVMS 4.10.1.8).
Question = tuple[str, ...]
# Where a question came up and what to say if it fails: (headline, method number, offset, found, expected).
Origin = tuple[str, int, int, str, str]

_ARRAY_INTERFACES = ("java/lang/Cloneable", "java/io/Serializable")


class Classes[C](Protocol):
    """Other classes, as the class being verified sees them."""

    async def load(self, name: str) -> C:
        """The class of this name in the verified class's loader. Errors pass through to the caller."""

    def is_interface(self, cls: C) -> bool: ...

    def is_subclass(self, cls: C, ancestor: C) -> bool: ...

    def is_foreign_protected(self, owner: C, name: str, descriptor: str) -> bool:
        """Whether the verified class extends `owner`, and the member found from there is protected and
        declared in another run-time package."""


def message(file: ClassFile, origin: Origin) -> str:
    headline, number, bci, found, expected = origin
    method = file.methods[number]
    opcode = method.code.bytecode[bci] if method.code else 0
    mnemonic = MNEMONICS[opcode] if opcode < len(MNEMONICS) else "<illegal>"
    location = f"{file.name}.{method.name}{method.descriptor} @{bci}: {mnemonic}"
    text = f"{headline}\nException Details:\n  Location:\n    {location}\n"
    if found:
        text += f"  Reason:\n    Type {show(found)} is not assignable to {show(expected)}\n"
    return text


def assignment_questions(source: str, target: str) -> list[Question] | None:
    """What must hold for type `source` to be assignable to reference type `target`; None if it cannot be."""
    if source[0] not in INITIALIZED:
        return None
    questions: list[Question] = []
    for member in () if source == NULL else source.split(EITHER):
        wanted = target
        while member[0] == wanted[0] == "[":
            member, wanted = member[1:], wanted[1:]
        if member == wanted or (wanted == OBJECT and member[0] in "L["):
            continue
        if wanted[0] != "L" or member[0] not in "L[":
            return None
        questions.append((member[1:-1] if member[0] == "L" else "[", wanted[1:-1]))
    return questions


async def holds[C](question: Question, this_name: str, classes: Classes[C]) -> bool:
    if len(question) == 3:
        if not classes.is_interface(await classes.load(question[0])):
            await classes.load(question[2])
        return True
    if len(question) == 2:
        return await _is_assignable(question[0], question[1], classes)
    receiver, owner, name, descriptor = question
    if not classes.is_foreign_protected(await classes.load(owner), name, descriptor):
        return True
    if receiver[0] == "[" and (owner, name) == ("java/lang/Object", "clone"):
        return True  # an array's clone is public
    if receiver == OBJECT:
        return False
    return await _is_assignable(receiver[1:-1] if receiver[0] == "L" else "[", this_name, classes)


async def _is_assignable[C](source: str, target: str, classes: Classes[C]) -> bool:
    target_class = await classes.load(target)
    if classes.is_interface(target_class):
        return source != "[" or target in _ARRAY_INTERFACES  # calls on interfaces check when they run
    return source != "[" and classes.is_subclass(await classes.load(source), target_class)
