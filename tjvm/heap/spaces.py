"""How the heap is divided, where its side tables lie, and the record of how full each part is."""

from tjvm.codegen.records import Int, Long, Record, Reference
from tjvm.codegen.values import Value
from tjvm.heap.layout import ALIGNMENT_BITS
from tjvm.heap.region import CARDS, COLLECTOR_SCRATCH, GB, HEAP, HEAP_STATE, KB, MB

# Objects are born in eden, spend one minor collection in a survivor space, and then grow old.
EDEN = range(HEAP.start, HEAP.start + 512 * MB)
SURVIVOR_SPAN = 256 * MB
SURVIVORS = (EDEN.stop, EDEN.stop + SURVIVOR_SPAN)
YOUNG = range(EDEN.start, EDEN.stop + 2 * SURVIVOR_SPAN)
OLD = range(YOUNG.stop, HEAP.stop)

CARD_BITS = 8
CARD_SIZE = 1 << CARD_BITS
DECK_BITS = CARD_BITS + 6  # a deck sums up 64 cards, so that a large clean heap is skipped quickly
DECK_SIZE = 1 << DECK_BITS
DECKS = CARDS.start + 2 * MB  # among the cards of addresses that hold no objects

# For each card of the old space, the reference of the object that covers its first byte.
STARTS = COLLECTOR_SCRATCH.start
BACKED = STARTS + GB // 2  # a byte for each huge page: whether it has been asked for
# The other tables mean nothing between collections.
MARKS, DESTINATIONS, HANDLES = range(STARTS + GB, STARTS + 4 * GB, GB)
UNDECIDED_ROOTS, DIRTY_CARDS, DISCOVERED, WORK = (STARTS + gigabytes * GB for gigabytes in (4, 5, 6, 16))

PAGE = 4 * KB
PYTHON_MUTATOR = HEAP_STATE + 512  # the TLAB from which Python allocates
OFF_HEAP_STATE = HEAP_STATE + KB


class HeapState(Record):
    """Lies at HEAP_STATE. Tops and limits are addresses."""

    eden_top = Long(private=False)
    eden_limit = Long()
    survivor_start = Long()
    survivor_top = Long()
    old_top = Long(private=False)
    old_limit = Long()  # passing it calls for a full collection
    large_size = Long()  # objects of this size are born old

    lock = Long(private=False)  # the allocation lock: the thread that is collecting or growing, or 0
    stress = Long()
    excused = Long()  # under stress, the thread whose next allocation may succeed

    limit = Long()
    eden_size = Long()  # as wished for; a nearly full heap gets less
    stack_bytes = Long()  # that the last minor collection had to read
    allocated = Long()  # in eden, up to the last collection
    next_full = Long()  # the value of `allocated` at which old garbage has waited long enough
    collections = Long()
    full_collections = Long()

    retired_refills = Long()  # the counts of threads that have ended
    retired_retries = Long()

    thread_count = Long()
    roots_top = Long()
    free_root = Long()
    pending = Reference(private=False)
    handle_count = Int()


def is_young(reference: Value) -> Value:
    return (reference - (YOUNG.start >> ALIGNMENT_BITS)).below(len(YOUNG) >> ALIGNMENT_BITS)


def is_old(address: Value) -> Value:
    return (address - OLD.start).below(len(OLD))
