import ctypes
import mmap

from tjvm.heap.region import GB, MB, Region


def address_of(mapping):
    return ctypes.addressof(ctypes.c_char.from_buffer(mapping))


def test_a_region_does_not_come_between_other_mappings():
    """LLVM cannot link the sections of an object that lie more than 2 GB apart."""
    before, region = mmap.mmap(-1, 200 * MB), Region()
    after = mmap.mmap(-1, 200 * MB)
    region.close()
    assert abs(address_of(before) - address_of(after)) < 100 * GB
