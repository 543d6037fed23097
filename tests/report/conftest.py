import functools
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import Guest, compile_guests
from tjvm import api
from tjvm.launch import parse_target

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture(scope="session")
def programs():
    guests = {path.stem: Guest(path) for path in sorted(PROGRAMS.glob("*.java"))}
    compile_guests(guests.values())
    return guests


@pytest.fixture(scope="session")
def target(programs):
    """The target of a program in programs/, which finds its source."""
    return lambda name: replace(parse_target(programs[name].target), source_path=(str(PROGRAMS),))


@pytest.fixture(scope="session")
def found(target):
    """The result of searching a program. Tests share it, and so must not change it."""
    return functools.cache(lambda name: api.explore(target(name), schedules=20_000))
