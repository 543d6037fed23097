"""The bytecode verifier (JVMS 4.10). The kernel trusts what passes here.

`examine` reads a class that has passed `check_format`. Its findings depend only on the class's bytes and
its lineage (its name, then the names of its superclasses), so they can be cached. `verify` then settles
them against other classes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tjvm.classfile.errors import ClassFileError, ClassFormatError, UnreadableStackMapError, VerifyError
from tjvm.classfile.model import ClassFile
from tjvm.classfile.verifier.questions import Classes, Origin, Question, holds, message
lazy from tjvm.classfile.verifier.checking import Checker
lazy from tjvm.classfile.verifier.flow import Subject
lazy from tjvm.classfile.verifier.inference import Inferrer

_FIRST_WITH_STACK_MAPS = 50


class Findings(NamedTuple):
    """The class is sound if every question holds and there is no error after them."""

    questions: dict[Question, Origin]
    error: ClassFileError | None


def examine(file: ClassFile, lineage: Sequence[str], infer: bool) -> Findings:
    subject = Subject(file, lineage)
    try:
        for number, method in enumerate(file.methods):
            if method.code is not None:
                (Inferrer if infer else Checker)(subject, number, method, method.code).run()
    except ClassFileError as error:
        return Findings(subject.questions, error)
    return Findings(subject.questions, None)


async def verify[C](
    file: ClassFile,
    lineage: Sequence[str],
    classes: Classes[C],
    examine: Callable[[ClassFile, Sequence[str], bool], Findings] = examine,
) -> None:
    """Raises VerifyError, ClassFormatError for a malformed stack map, or what `classes` raises."""

    async def settle(infer: bool) -> None:
        questions, error = examine(file, lineage, infer)
        for question, origin in questions.items():
            if not await holds(question, lineage[0], classes):
                raise VerifyError(message(file, origin))
        if error:
            raise error

    try:
        await settle(infer=file.major < _FIRST_WITH_STACK_MAPS)
    except (VerifyError, ClassFormatError) as error:
        # Version 50 may fall back on inference, as tools of its day did not keep stack maps right.
        if file.major != _FIRST_WITH_STACK_MAPS or isinstance(error, UnreadableStackMapError):
            raise
        await settle(infer=True)
