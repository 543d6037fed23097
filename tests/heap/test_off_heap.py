import random

import pytest

from tjvm.heap.offheap import OffHeap
from tjvm.heap.region import GB, Region


@pytest.fixture
def region():
    region = Region()
    yield region
    region.close()


def test_blocks_never_overlap_and_are_reused(region):
    off_heap, chance, blocks = OffHeap(region), random.Random(1), {}
    for _ in range(5000):
        size, kept, address = chance.randrange(1 << chance.randrange(14)), b"", 0
        if len(blocks) > 30:
            address = chance.choice(list(blocks))
            kept = blocks.pop(address)
            assert region.read(address, len(kept)) == kept
            if chance.random() < 0.5:
                off_heap.free(address)
                continue
        address = off_heap.reallocate(address, size)
        assert address % 16 == 0
        assert region.read(address, min(size, len(kept))) == kept[:size]
        blocks[address] = chance.randbytes(size)
        region.write(address, blocks[address])
    assert len(off_heap.used_range()) < 400_000


def test_misuse_is_refused(region):
    off_heap = OffHeap(region)
    first, _ = off_heap.allocate(10), off_heap.allocate(10)
    off_heap.free(first)
    with pytest.raises(ValueError, match="not allocated"):
        off_heap.free(first)
    with pytest.raises(MemoryError):
        off_heap.allocate(32 * GB)


@pytest.mark.parametrize("shared", [False, True])
def test_a_mapped_file_is_part_of_the_region(region, tmp_path, shared):
    off_heap, path = OffHeap(region), tmp_path / "data"
    path.write_bytes(b"hello")
    with path.open("r+b") as file:
        address = off_heap.map_file(file.fileno(), 0, 5, writable=True, shared=shared)
    region.write(address, b"j")
    off_heap.sync(address, 5)
    assert region.read(address, 5) == b"jello"
    assert path.read_bytes() == (b"jello" if shared else b"hello")
    off_heap.unmap(address, 5)
    assert region.read(address, 5) == bytes(5)
