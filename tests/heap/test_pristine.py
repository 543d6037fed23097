"""Going back by the written pages alone gives the same bytes as copying everything."""

import contextlib
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tjvm.heap.pristine import PageMap, Pristine
from tjvm.heap.region import KB, Region
from tjvm.heap.spaces import OLD

USED = OLD[: 256 * KB + 24]
CONTENT = bytes(range(251)) * (len(USED) // 251) + bytes(len(USED) % 251)
WRITES = st.lists(st.tuples(st.sampled_from(USED[: -9 * KB]), st.integers(1, 9 * KB)), max_size=6)


@contextlib.contextmanager
def laid(with_page_map=True):
    with contextlib.closing(Region()) as region, contextlib.closing(PageMap(region)) as page_map:
        page_map.works &= with_page_map
        region.write(USED.start, CONTENT)
        yield region, Pristine(region, page_map, [USED]).lay()


def scribble(region, writes):
    for address, size in writes:
        region.write(address, b"\xff" * size)
    return region.read(USED.start, len(USED))


@pytest.mark.parametrize("with_page_map", [True, False])
@given(WRITES, WRITES)
def test_the_changed_parts_bring_a_state_back(with_page_map, earlier, later):
    with laid(with_page_map) as (region, pristine):
        state = scribble(region, earlier)
        parts = [(part.start, region.read(part.start, len(part))) for part in pristine.changed(USED)]
        scribble(region, later)
        pristine.undo_writes()
        for address, content in parts:
            region.write(address, content)
        assert region.read(USED.start, len(USED)) == state


@given(WRITES)
def test_lifting_shares_what_was_written(writes):
    with laid() as (region, pristine):
        state = scribble(region, writes)
        pristine.lift()
        assert os.pread(region.descriptor, len(USED), USED.start) == state


def test_the_systems_writes_count_and_reads_do_not():
    with laid() as (region, pristine), open("/dev/zero", "rb", buffering=0) as zeros:
        region.read(USED.start, len(USED))
        zeros.readinto(region.bytes[USED.start + 5 : USED.start + 9])
        first, beyond = pristine.changed(USED)
        assert (first, beyond) == (USED[: os.sysconf("SC_PAGESIZE")], USED[256 * KB :])
