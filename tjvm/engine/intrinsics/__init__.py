"""Library methods that the kernel runs in place of a call. Importing this package fills the table."""

from tjvm.engine.intrinsics import (
    arrays,
    big_numbers,
    bulk,
    checksums,
    linkage,
    mathematics,
    objects,
    reflection,
    text,
    threads,
    unsafe,
)
from tjvm.engine.intrinsics.table import INTRINSICS, Intrinsic

__all__ = [
    "INTRINSICS",
    "Intrinsic",
    "arrays",
    "big_numbers",
    "bulk",
    "checksums",
    "linkage",
    "mathematics",
    "objects",
    "reflection",
    "text",
    "threads",
    "unsafe",
]
