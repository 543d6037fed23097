"""The card table, which tells a minor collection where old objects may refer to young ones.

Only the old space has clean cards. So a store into a young object, or into a card that is dirty already,
writes nothing, and processes do not fight over the table's cache lines.
"""

from tjvm.codegen import memory
from tjvm.codegen.flow import each, when
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I8, I32, I64, Value, const
from tjvm.heap.layout import address_of, reference_to
from tjvm.heap.region import CARDS
from tjvm.heap.spaces import CARD_BITS, CARD_SIZE, DECK_BITS, DECKS, STARTS, is_old

DIRTY, CLEAN = 0, 1  # of a card
DECK_DIRTY = 1

_ALIAS = "cards"


def card_of(address: Value) -> Value:
    return (address >> CARD_BITS) + CARDS.start


def deck_of(address: Value) -> Value:
    return (address >> DECK_BITS) + DECKS


def remember(address: Value) -> None:
    """Follows each store of a reference at this heap address."""
    with when(memory.load(I8, card_of(address), _ALIAS) != DIRTY, likely=False):
        memory.store(card_of(address), const(DIRTY, I8), _ALIAS)
        memory.store(deck_of(address), const(DECK_DIRTY, I8), _ALIAS)


def remember_range(address: Value, size: Value) -> None:
    with when(is_old(address) & (size > 0)):
        dirty_range(address, size)


@routine(I64, I64)
def dirty_range(address: Value, size: Value) -> None:
    last = address + size - 1
    memory.fill(card_of(address), card_of(last) - card_of(address) + 1, DIRTY)
    memory.fill(deck_of(address), deck_of(last) - deck_of(address) + 1, DECK_DIRTY)


def settle(address: Value, size: Value, card: int) -> None:
    """Set up the cards that begin inside an object which is new to the old space."""
    with each(address + (CARD_SIZE - 1) & -CARD_SIZE, address + size, CARD_SIZE) as boundary:
        memory.store(start_entry(boundary), reference_to(address), "starts")
        memory.store(card_of(boundary), const(card, I8), _ALIAS)


def object_covering(boundary: Value) -> Value:
    return address_of(memory.load(I32, start_entry(boundary), "starts"))


def start_entry(address: Value) -> Value:
    return (address >> CARD_BITS) * 4 + STARTS
