"""Every program under tests/guests/<area>/ has the output and the exit status that it has on HotSpot."""

import pytest

from tests.support import GUESTS, Guest, assert_same_as_hotspot

PROGRAMS = [Guest(source) for source in sorted(GUESTS.glob("*/*.java"))]


@pytest.mark.parametrize("guest", PROGRAMS, ids=lambda guest: f"{guest.source.parent.name}/{guest.name}")
def test_same_as_hotspot(guest):
    assert_same_as_hotspot(guest)
