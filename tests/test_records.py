"""A record's overlay is the same record."""

import mmap

import pytest

from tjvm.codegen.records import Field, Views
from tjvm.explore.watching.records import Watch
from tjvm.heap.spaces import HeapState
from tjvm.threads.records import ThreadRecord


@pytest.mark.parametrize("record", [ThreadRecord, HeapState, Watch])
def test_an_overlay_has_each_field_in_its_place(record):
    views = Views(mmap.mmap(-1, 4096))
    views.bytes[:] = bytes(255 - index % 251 for index in range(4096))
    names = [name for name in dir(record) if isinstance(getattr(record, name), Field)]
    plain, overlay = record(views, 64), record.overlay()(views, 64)
    assert len(names) > 10
    assert [getattr(overlay, name) for name in names] == [getattr(plain, name) for name in names]
