"""Huge pages for a heap that has outgrown its first two megabytes.

They are several times cheaper to touch for the first time, and they spare the TLB. Linux gives them to
shared memory only when asked to collapse a range (since 6.1). If it refuses, small pages serve as well.
"""

from tjvm.codegen import memory
from tjvm.codegen.flow import each, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I32, I64, Value, const, external
from tjvm.heap.region import HUGE_PAGE, Region
from tjvm.heap.spaces import BACKED

_MADV_COLLAPSE = 25


def prepare(start: Value, stop: Value) -> None:
    """This range, at the top of its space, is about to be written."""
    with when((start ^ stop) >= HUGE_PAGE, likely=False):
        ask_for_huge_pages(start, stop)


@routine(I64, I64)
def ask_for_huge_pages(start: Value, stop: Value) -> None:
    with each((start & -HUGE_PAGE) + HUGE_PAGE, stop + 1, HUGE_PAGE) as page:
        asked = page / HUGE_PAGE + BACKED
        with when(memory.load(I8, asked) == 0):
            memory.store(asked, const(1, I8))
            memory.compare_and_swap(page, const(0), 0)  # a range with no page in it is not collapsed
            external("madvise", I32, memory.pointer(page), const(HUGE_PAGE), const(_MADV_COLLAPSE, I32))


def release(region: Region, start: int, stop: int) -> None:
    """Give the whole huge pages of a range back to the system."""
    first, last = -(-start // HUGE_PAGE), stop // HUGE_PAGE
    if first < last:
        region.discard(first * HUGE_PAGE, last * HUGE_PAGE)
        region.write(BACKED + first, bytes(last - first))
