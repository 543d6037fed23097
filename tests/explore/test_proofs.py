"""When a search may say that every schedule was checked, and when it must not."""

import json
import math
from pathlib import Path

import pytest

from tests.explore.proving import all_executions
from tests.support import Guest, run_tjvm
from tjvm import api
from tjvm.explore import crew

PROOFS = Guest(Path(__file__).parent / "proofs" / "Proofs.java")


def prove(case, **settings):
    return api.explore([*PROOFS.target, case], **{"strategy": "exhaustive", "timeout": 100, **settings})


def prose(result):
    return " ".join(result.report.split())


@pytest.mark.parametrize("strategy", ["exhaustive", "auto"])
def test_millions_of_orders_that_meet_in_few_states_are_proved(strategy):
    result = prove("counter", strategy=strategy)
    assert result.ok and result.exhaustive and result.schedules < 10_000
    assert "every schedule was checked" in prose(result) and "That assumes" in prose(result)


def test_states_that_differ_only_in_garbage_meet():
    result = prove("lockFreeStack", jobs=1)
    assert result.exhaustive and result.schedules < 5000


def test_races_follow_objects_to_their_places_in_an_equal_state():
    assert {each.output for each in all_executions([*PROOFS.target, "raceOnMovedObject"])} == set("012345")


@pytest.mark.parametrize("case", ["thisEscapes", "plainReadOfAtomic", "joinBeforeStart", "lostUpdate"])
def test_failures_that_a_careless_reduction_would_hide(case):
    result = prove(case)
    assert result.verdict == "exception" and not result.exhaustive


@pytest.mark.parametrize("case", ["updateThatChangesNothing", "raceBehindEqualStates"])
def test_races_that_a_careless_reduction_would_hide(case):
    assert prove(case).verdict == "data-race"


@pytest.mark.parametrize(
    "case, reason", [("asksForState", "thread's state"), ("collects", "collector"), ("racingCopy", "a copy")]
)
def test_what_cannot_be_proved_is_named(case, reason):
    result = prove(case, races=False)
    assert result.ok and not result.exhaustive and reason in prose(result)


def test_an_unpark_may_come_before_its_thread_starts():
    assert prove("unparkBeforeStart").verdict == "deadlock"


def test_a_loop_that_pauses_is_proved_but_may_use_up_a_permit():
    assert prove("pollsWithPauses").exhaustive
    assert prove("pauseTakesPermit").verdict == "deadlock"


def test_a_spent_budget_is_no_proof():
    result = prove("orders", schedules=30)
    assert result.schedules == 30 and not result.exhaustive


def test_the_assumptions_are_those_that_apply():
    assert "timeout" in prose(prove("timedWait"))
    relaxed = prose(prove("opaqueFlag"))
    assert "--memory weak" in relaxed and "timeout" not in relaxed


def test_a_bound_that_leaves_schedules_out_is_no_proof():
    result = prove("lostUpdate", preemptions=0)
    assert result.ok and not result.exhaustive and "at most 0 pre-emptions" in prose(result)
    assert prove("lostUpdate", preemptions=1).verdict == "exception"
    assert prove("alone", preemptions=0).exhaustive


def test_workers_share_a_proof(monkeypatch):
    monkeypatch.setattr(crew, "WORTH_HIRING", 0)
    outputs = {each.output for each in all_executions([*PROOFS.target, "orders"], jobs=2)}
    assert len(outputs) == math.factorial(5)


@pytest.mark.parametrize("case", ["opaqueFlag", "flagBesideLock", "finalReachesContent"])
def test_weak_memory_keeps_its_promises(case):
    result = prove(case, memory="weak", races=False)
    assert result.ok and result.exhaustive


@pytest.mark.parametrize("strategy", ["exhaustive", "random"])
def test_a_plain_flag_may_never_be_seen(strategy):
    result = prove("plainFlag", memory="weak", races=False, strategy=strategy)
    assert result.verdict == "livelock" and "nothing makes it see that Proofs.stop" in prose(result)
    assert "It missed the newer value true" in prose(result)


def test_each_outcome_has_a_witness_that_replays(tmp_path):
    done = run_tjvm("explore", "--json", "--outcomes", "-j1", *PROOFS.target, "lostUpdate", cwd=tmp_path)
    answer = json.loads(done.stdout)
    assert (done.status, answer["verdict"], answer["exhaustive"]) == (1, "exception", True)
    assert [(each["output"], each["verdict"]) for each in answer["outcomes"]] == [
        ("1\n", "exception"),
        ("2\n", "ok"),
    ]
    for each in answer["outcomes"]:
        assert each["schedules"] and api.replay(tmp_path / each["witness"]).output == each["output"]
