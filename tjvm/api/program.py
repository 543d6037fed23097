"""The ways in which a caller may name a program."""

import os
from collections.abc import Sequence

from tjvm.launch import Target, parse_target

Word = str | os.PathLike[str]
Program = Word | Sequence[Word] | Target
"""A .java file, a jar or a class; or the words that would follow `java`, one by one."""


def target_of(program: Program, *, needs_main: bool = True) -> Target:
    if isinstance(program, Target):
        return program
    words = [program] if isinstance(program, str | os.PathLike) else program
    return parse_target([os.fspath(word) for word in words], needs_main=needs_main)


def as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text
