"""Litmus tests. Each lists its sequentially consistent outcomes, and the one more that weak modes allow."""

import itertools
from pathlib import Path

import pytest

from tests.explore.proving import all_executions
from tests.support import Guest
from tjvm import api

LITMUS = Guest(Path(__file__).parent / "proofs" / "Litmus.java")
MODES = {
    "plain": ("plain", "plain"),
    "opaque": ("opaque", "opaque"),
    "release": ("release", "acquire"),
    "volatile": ("volatile", "volatile"),
}


def words(length, *, but):
    return {"".join(digits) for digits in itertools.product("01", repeat=length)} - {but}


# Threads, with W and R for the modes; the consistent outcomes; the others; the modes that give them.
SHAPES = {
    "store buffering": ("x=1:W y:R | y=1:W x:R", words(2, but="00"), {"00"}, "plain opaque release"),
    "message passing": ("x=1:W y=1:W | y:R x:R", words(2, but="10"), {"10"}, "plain opaque"),
    "read coherence": (
        "x=1:W x=2:W | x:R x:R",
        {"00", "01", "02", "11", "12", "22"},
        {"10", "20", "21"},
        "plain",
    ),
    "write then read": ("x=1:W x:R | x=2:W", {"1", "2"}, set(), ""),
    "independent reads": (
        "x=1:W | y=1:W | x:R y:R | y:R x:R",
        words(4, but="1010"),
        {"1010"},
        "plain opaque release",
    ),
    "causality": ("x=1:W | x:R y=1:W | y:R x:R", words(3, but="110"), {"110"}, "plain opaque"),
    # Java allows 11 for plain and opaque accesses, but no read here sees a write that is yet to come.
    "load buffering": ("x:R y=1:W | y:R x=1:W", words(2, but="11"), set(), ""),
}

MIXED = {
    "x=1:plain full y:plain | y=1:plain full x:plain": words(2, but="00"),
    "x=1:opaque full y:opaque | y=1:volatile x:volatile": words(2, but="00"),
    "x=1:opaque full y:opaque | y=1:opaque x:opaque": words(2, but=""),
    "x=1:opaque release acquire y:opaque | y=1:opaque release acquire x:opaque": words(2, but=""),
    "x=1:release y:volatile | y=1:release x:volatile": words(2, but=""),
    "x=1:release z=1:volatile y:volatile | y=1:volatile x:volatile": words(2, but="00"),
    "x=1:release | y=1:release | x:volatile y:volatile | y:volatile x:volatile": words(4, but="1010"),
    "x=1:plain y=1:release | y:acquire x:plain": words(2, but="10"),
    "x=1:plain y=1:release | y:opaque x:plain": words(2, but=""),
    "x=1:plain y=1:opaque | y:acquire x:plain": words(2, but=""),
    "x=1:plain release y=1:opaque | y:opaque acquire x:plain": words(2, but="10"),
    "x=1:plain release y=1:plain | y:plain acquire x:plain": words(2, but="10"),
    "x=1:plain release y=1:opaque | y:opaque x:plain": words(2, but=""),
    "x=1:volatile | x:plain x:plain": words(2, but=""),
    "x+1 | x+1": {"01", "10"},
    # A chain of updates hands on the release that it began with: no 1 or 2 is read without x.
    "x=1:plain y=2:release | y+1 | y:acquire x:plain": {
        *("000", "001", "010", "011", "021", "200", "201", "221", "231")
    },
}


def outcomes(threads, memory="weak"):
    command = [*LITMUS.target, *threads.split(" | ")]
    return {execution.output for execution in all_executions(command, memory)}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("shape", SHAPES)
def test_each_mode_gives_exactly_its_outcomes(shape, mode):
    threads, consistent, others, weak_modes = SHAPES[shape]
    write, read = MODES[mode]
    expected = consistent | others if mode in weak_modes.split() else consistent
    assert outcomes(threads.replace("W", write).replace("R", read)) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_plain_accesses_stay_in_order_by_default(shape):
    threads, consistent, *_ = SHAPES[shape]
    assert outcomes(threads.replace("W", "plain").replace("R", "plain"), "sc") == consistent


@pytest.mark.parametrize("threads", MIXED)
def test_fences_and_mixed_modes(threads):
    assert outcomes(threads) == MIXED[threads]


@pytest.mark.parametrize(
    "threads, output, words",
    [
        ("x=1:plain y=1:release | y:opaque x:plain", "10", "the read was opaque where it takes an acquire"),
        ("x=1:plain y=1:opaque | y:acquire x:plain", "10", "the write was opaque where it takes a release"),
        ("x=1:plain x=2:plain | x:plain x:plain", "21", "got the stale value 1, which"),
    ],
)
def test_the_report_says_what_was_seen_and_what_was_missing(threads, output, words):
    program = [*LITMUS.target, *threads.split(" | ")]
    found = api.explore(program, strategy="exhaustive", memory="weak", outcomes=True, timeout=100)
    witness = next(each.witness for each in found.outcomes if each.output == output)
    assert words in " ".join(api.replay(witness).report.split())
