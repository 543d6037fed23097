"""Sampling reaches each program's verdict: it finds the bugs, and raises no false alarm."""

from pathlib import Path

import pytest

from tests.support import Guest
from tjvm.explore.model import Ending, Verdict
from tjvm.explore.options import Options
from tjvm.explore.schedule import Schedule
from tjvm.explore.session import Session
from tjvm.launch import parse_target

PROGRAMS = [Guest(path) for path in sorted((Path(__file__).parent / "programs").glob("*.java"))]


def session_of(guest, **options):
    return Session(parse_target(guest.target), Options(stdin=b"", **options))


@pytest.mark.parametrize("guest", PROGRAMS, ids=lambda guest: guest.name)
def test_the_verdict(guest):
    allowed = guest.words("verdict")
    with session_of(guest) as session:
        schedules = {"ok": 40, "data-race": 100}.get(allowed[0], 3000)
        batch = session.search("auto", 0, range(schedules))
        found = batch.failure or batch.race
        assert (found.verdict if found else "ok") in allowed
        assert not batch.bounded
        if found:
            assert session.run(found.schedule).verdict == found.verdict


@pytest.mark.parametrize("strategy", ["random", "pct", "pos"])
def test_each_strategy_finds_a_simple_bug_and_repeats_itself(strategy):
    guest = next(each for each in PROGRAMS if each.name == "FileCheckThenCreate")
    with session_of(guest) as one, session_of(guest) as other:
        failure = one.search(strategy, 5, range(1000)).failure
        assert failure.verdict == Verdict.EXCEPTION
        assert other.search(strategy, 5, range(1000)).failure == failure


def test_a_program_that_never_ends_hits_the_step_bound():
    guest = Guest.of("""
    public class Endless {
        static volatile long count;
        public static void main(String[] args) throws Exception {
            new Thread(() -> { while (true) count++; }).start();
            while (true) Thread.sleep(10);
        }
    }""")
    with session_of(guest, max_steps=2000) as session:
        batch = session.search("auto", 0, range(12))
        assert (batch.bounded, batch.failure) == (12, None)
        assert session.run(Schedule()).ending == Ending.STEP_BOUND


def test_time_running_out_ends_a_schedule_that_only_computes():
    guest = Guest.of("public class Busy { public static void main(String[] a) { for (long i = 0;; i++); } }")
    with session_of(guest, max_steps=1 << 40) as session:
        assert session.search("auto", 0, range(1), seconds=0.2).schedules == 0
