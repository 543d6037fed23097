"""Several calls of a thread pool are one step each. That must hide nothing that a program can notice."""

from pathlib import Path

import pytest

from tests.support import Guest
from tjvm import api

POOLS = Guest(Path(__file__).parent / "proofs" / "Pools.java")


def prove(case):
    return api.explore([*POOLS.target, case], strategy="exhaustive", timeout=100, jobs=1)


def test_a_small_pool_is_proved():
    result = prove("handsOver")
    assert result.ok and result.exhaustive and result.schedules < 1000


@pytest.mark.parametrize("case", ["shutdownAfterCheck", "workerNotBackYet"])
def test_a_task_may_be_rejected(case):
    assert "RejectedExecutionException" in prove(case).report


@pytest.mark.parametrize(
    "case",
    ["stillActive", "neitherQueuedNorActive", "getBeforeDone", "neitherRunNorReturned", "cancelledButRun"],
)
def test_a_task_may_be_between_two_states(case):
    assert "AssertionError" in prove(case).report
