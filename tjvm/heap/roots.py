"""The root table: references that the method area and compiled code hold, by a root's fixed address."""

from tjvm.heap.layout import ALIGNMENT_BITS, STRONG, Root
from tjvm.heap.region import ROOTS, Region
from tjvm.heap.spaces import HeapState


class Roots:
    """Every collection reads the whole table, so a store into a root needs no barrier."""

    def __init__(self, region: Region, state: HeapState) -> None:
        self._region = region
        self._state = state

    def add(self, address: int, owner: int = STRONG) -> int:
        state = self._state
        root = state.free_root
        if root:
            state.free_root = Root.owner.read(self._region, root)
        else:
            root = state.roots_top
            if root == ROOTS.stop:
                raise MemoryError("the root table is full")
            state.roots_top = root + Root.SIZE
        Root.owner.write(self._region, root, owner)
        self.set(root, address)
        return root

    def get(self, root: int) -> int:
        return Root.reference.read(self._region, root) << ALIGNMENT_BITS

    def set(self, root: int, address: int) -> None:
        Root.reference.write(self._region, root, address >> ALIGNMENT_BITS)

    def free(self, root: int) -> None:
        """The collector ignores an empty root, so its owner field can link the free list."""
        self.set(root, 0)
        Root.owner.write(self._region, root, self._state.free_root)
        self._state.free_root = root
