"""The bytecode verifier (JVMS 4.10). The kernel trusts what passes here.

`examine` reads a class that has passed `check_format`. Its findings depend only on the class's bytes and
the names of its superclasses, so they can be cached. `settle` then asks about other classes.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tjvm.classfile.errors import ClassFileError, ClassFormatError, VerifyError
from tjvm.classfile.model import ClassFile
from tjvm.classfile.verifier.checking import Checker
from tjvm.classfile.verifier.flow import Origin, Subject, message
from tjvm.classfile.verifier.questions import Classes, Question, holds
from tjvm.classfile.verifier.stack_maps import UnreadableStackMapError

C = TypeVar("C")

_FIRST_WITH_STACK_MAPS = 50


class Findings(NamedTuple):
    """The class is sound if every question holds and there is no error after them."""

    questions: dict[Question, Origin]
    error: ClassFileError | None


async def verify(file: ClassFile, superclasses: Sequence[str], classes: Classes[C]) -> None:
    """Raises VerifyError, ClassFormatError for a malformed stack map, or what `classes` raises."""
    if file.major >= _FIRST_WITH_STACK_MAPS:
        try:
            return await settle(file, examine(file, superclasses, infer=False), classes)
        except (VerifyError, ClassFormatError) as error:
            # Version 50 may fall back on inference, as tools of its day did not keep stack maps right.
            if file.major > _FIRST_WITH_STACK_MAPS or isinstance(error, UnreadableStackMapError):
                raise
    await settle(file, examine(file, superclasses, infer=True), classes)


def examine(file: ClassFile, superclasses: Sequence[str], infer: bool) -> Findings:
    subject = Subject(file, superclasses)
    if infer:
        from tjvm.classfile.verifier.inference import Inferrer
    try:
        for number, method in enumerate(file.methods):
            if method.code is not None:
                (Inferrer if infer else Checker)(subject, number, method, method.code).run()
    except ClassFileError as error:
        return Findings(subject.questions, error)
    return Findings(subject.questions, None)


async def settle(file: ClassFile, findings: Findings, classes: Classes[C]) -> None:
    for question, origin in findings.questions.items():
        if not await holds(question, file.name, classes):
            raise VerifyError(message(file, origin))
    if findings.error:
        raise findings.error
