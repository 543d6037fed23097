"""Compiled code changes nothing but time."""

import re
from pathlib import Path

import pytest

from tests.jit.modes import MODES, differences
from tests.jit.random_programs import program
from tests.support import GUESTS, Guest, assert_same_as_hotspot, run_tjvm


def guest(name):
    return Guest(Path(__file__).parent / "guests" / f"{name}.java")


def count(what, outcome):
    return int(re.search(rf"(\d+) {what}", outcome.stderr)[1])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("random", [Guest.of(program(seed=0, methods=5))], ids=lambda each: each.name)
def test_a_random_program_agrees_with_hotspot(random, mode):
    assert differences(random, mode) == ""


@pytest.mark.parametrize("mode", ["compiled", "stressed"])
@pytest.mark.parametrize("subject", [guest("BrokenGuesses")], ids=lambda each: each.name)
def test_a_guess_that_fails_is_undone(subject, mode):
    assert differences(subject, mode) == ""


def test_intrinsics_give_the_same_results_when_compiled():
    assert differences(Guest(GUESTS / "library" / "KernelRoutines.java"), "compiled") == ""


@pytest.mark.parametrize("procs", ["1", "3"])
def test_threads_are_preempted_and_collected_in_compiled_code(procs):
    outcome = assert_same_as_hotspot(guest("BusyThreads"), "--stats", "--procs", procs, "-Xbatch")
    assert count("methods and loops", outcome) > 0
    assert count("memory", outcome) > 0 or procs != "1"


def test_the_stack_overflows_at_the_same_depth():
    interpreted, compiled = (
        run_tjvm("run", "--stats", mode, *guest("Overflow").target) for mode in ("-Xint", "-Xbatch")
    )
    assert len(interpreted.stdout.split()) == 6
    assert compiled.stdout == interpreted.stdout
    assert count("methods and loops", compiled) > 0


def test_hot_code_stops_spilling():
    outcome = assert_same_as_hotspot(guest("Settling"), "--stats", "-Xbatch")
    assert count("methods and loops", outcome) > 0
    assert count("spills", outcome) < 5000


def test_the_compiler_starts_only_for_a_program_that_keeps_running():
    short = Guest.of("public class Short { public static void main(String[] a) {} }")
    assert count("methods and loops", run_tjvm("run", "--stats", *short.target)) == 0


def test_a_seed_turns_the_compiler_off():
    outcome = assert_same_as_hotspot(guest("BrokenGuesses"), "--stats", "--seed", "1", "-Xbatch")
    assert count("methods and loops", outcome) == 0
