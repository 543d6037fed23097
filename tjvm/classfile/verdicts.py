"""Remembers, by their content, the class files that have passed the format checks and the verifier.

Checking costs several times as much as the rest of loading, and most runs load the same classes again.
An entry says that the format is good; once the class has been linked, it also holds the verifier's
questions, which every run must still settle. Failures are not remembered.
"""

import hashlib
import marshal
from collections.abc import Sequence
from functools import cache

from tjvm.cache import Pigeonholes, source_key
from tjvm.classfile import verifier
from tjvm.classfile.model import ClassFile
from tjvm.classfile.verifier import Findings


@cache
def _store() -> tuple[Pigeonholes, bytes]:
    return Pigeonholes("verdicts"), source_key("classfile").encode()


def _digest(file: ClassFile) -> bytes:
    return hashlib.sha256(_store()[1] + file.data).digest()


def check_format(file: ClassFile) -> None:
    entries, digest = _store()[0], _digest(file)
    if entries.get(digest) is None:
        from tjvm.classfile import checks

        checks.check_format(file)
        entries.put(digest, marshal.dumps({}))


def examine(file: ClassFile, lineage: Sequence[str], infer: bool) -> Findings:
    """Only for a file that has passed `check_format`."""
    entries, digest, setting = _store()[0], _digest(file), (infer, *lineage)
    known = entries.get(digest)
    if known is not None and (questions := marshal.loads(known).get(setting)) is not None:
        return Findings(questions, None)
    findings = verifier.examine(file, lineage, infer)
    if findings.error is None:
        entries.put(digest, marshal.dumps({setting: findings.questions}))
    return findings
