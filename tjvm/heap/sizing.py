"""How large each space may get. It goes by bytes and never by time, so that seeded runs repeat."""

import os

from tjvm.heap.layout import ALIGNMENT
from tjvm.heap.region import MB
from tjvm.heap.spaces import EDEN, OLD, HeapState

FIRST_EDEN = 2 * MB  # touching a page for the first time costs more than collecting it
USUAL_EDEN = 8 * MB  # stays in the last-level cache
LARGEST_EDEN = 128 * MB
LEAST_OLD_GROWTH = 16 * MB
SURVIVOR_SHARE = 4  # a survivor space is eden's size over this
PATIENCE = 256  # weak references into the old space are cleared once this many heaps have been allocated


def default_limit() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 4


def used(state: HeapState) -> int:
    return state.old_top - OLD.start + state.survivor_top - state.survivor_start + state.eden_top - EDEN.start


def fits(state: HeapState, size: int) -> bool:
    """The last fiftieth is kept back: a heap that full only thrashes, and the error needs room too."""
    return used(state) + size <= state.limit - state.limit // 50


def survivor_size(state: HeapState) -> int:
    return (state.eden_limit - EDEN.start) // SURVIVOR_SHARE


def start(state: HeapState, limit: int) -> None:
    state.limit = min(limit, len(OLD) - len(EDEN))
    state.eden_size = FIRST_EDEN
    after_full(state)


def after_minor(state: HeapState, survived: int) -> None:
    """Grow eden while collecting it is a real share of filling it, and shrink it back to suit the cache.

    When nearly all of it survives, the program is probably building something, and growing spares nothing."""
    size, work = state.eden_size, survived + state.stack_bytes
    if size < USUAL_EDEN or (work > size // 16 and survived < size * 3 // 4):
        _double_eden(state)
    elif size > USUAL_EDEN and work < size // 48:
        state.eden_size = size // 2
    open_eden(state)


def old_space_overflowed(state: HeapState, used_before: int) -> None:
    """Follows the full collection. If much had died by then, a larger eden would have kept it young."""
    if used_before - used(state) > max(used_before // 4, state.eden_size):
        _double_eden(state)
        open_eden(state)


def _double_eden(state: HeapState) -> None:
    state.eden_size = min(2 * state.eden_size, LARGEST_EDEN)


def after_full(state: HeapState, wanted: int = 0) -> None:
    """`wanted` is the size of a large object that is about to be placed."""
    live = used(state) + wanted
    room = min(max(live, LEAST_OLD_GROWTH), max(state.limit - live, 0) * 2 // 3)
    state.old_limit = OLD.start + live + room & -ALIGNMENT
    state.next_full = state.allocated + PATIENCE * max(live, FIRST_EDEN)
    open_eden(state, wanted)


def open_eden(state: HeapState, wanted: int = 0) -> None:
    """Eden never takes all that is free: its survivors need somewhere to go."""
    size = min(state.eden_size, max(state.limit - used(state) - wanted, 0) // 3) & -ALIGNMENT
    state.eden_limit = EDEN.start + size
    state.large_size = size // 2
