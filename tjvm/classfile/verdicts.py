"""Remembers, by their content, the class files that have passed the format checks and the verifier.

Checking costs several times as much as the rest of loading, and most runs load the same classes again.
An entry says that the format is good; once the class has been linked, it also holds the verifier's
questions, which every run must still settle. Failures are not remembered.
"""

import hashlib
import marshal
from collections.abc import Sequence
from functools import cache, lru_cache

from tjvm.cache import Pigeonholes, source_key
from tjvm.classfile import verifier
from tjvm.classfile.model import ClassFile
from tjvm.classfile.verifier import Findings
from tjvm.classfile.verifier.questions import Origin, Question
lazy from tjvm.classfile import checks

# By whether types were inferred, followed by the class's lineage.
Verdicts = dict[tuple[object, ...], dict[Question, Origin]]


@cache
def _store() -> tuple[Pigeonholes, bytes]:
    return Pigeonholes("verdicts"), source_key("classfile").encode()


class _Entry:
    def __init__(self, digest: bytes) -> None:
        self.digest = digest
        stored = _store()[0].get(digest)
        self.verdicts: Verdicts | None = None if stored is None else marshal.loads(stored)

    def update(self, verdicts: Verdicts) -> None:
        self.verdicts = verdicts
        _store()[0].put(self.digest, marshal.dumps(verdicts))


# Linking follows loading closely, and a search loads the same classes in every schedule.
_entry_at = lru_cache(maxsize=512)(_Entry)


def _entry(file: ClassFile) -> _Entry:
    return _entry_at(hashlib.sha256(_store()[1] + file.data).digest())


def check_format(file: ClassFile) -> None:
    entry = _entry(file)
    if entry.verdicts is None:
        checks.check_format(file)
        entry.update({})


def examine(file: ClassFile, lineage: Sequence[str], infer: bool) -> Findings:
    """Only for a file that has passed `check_format`."""
    entry, setting = _entry(file), (infer, *lineage)
    if entry.verdicts and setting in entry.verdicts:
        return Findings(entry.verdicts[setting], None)
    findings = verifier.examine(file, lineage, infer)
    if findings.error is None:
        entry.update({setting: findings.questions})
    return findings
