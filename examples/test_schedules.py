"""Java concurrency under pytest, with no sleeps and no luck:  pytest examples/test_schedules.py"""

from pathlib import Path

from tjvm import api

HERE = Path(__file__).parent


def test_an_ordinary_run_looks_fine():
    assert api.run(HERE / "LostUpdate.java", seed=1).stdout == "balance: 20\n"


def test_the_search_finds_the_lost_deposit():
    result = api.explore(HERE / "LostUpdate.java", schedules=1000)
    # A test of correct code would say: assert result.ok, result.report
    assert result.verdict == "exception"
    assert result.output == "balance: 10\n"


def test_a_deposit_between_a_read_and_a_write_is_lost():
    with api.Script(HERE / "LostUpdate.java") as script:
        script.run("main")  # starts both threads, then waits for them
        script.run_past("alice", lambda event: event.kind == "read" and event.field.endswith("balance"))
        assert script.run("bob").ended
        assert script.finish().output == "balance: 10\n"


def test_the_classes_deadlock_when_entered_from_both_ends():
    with api.Script(HERE / "InitDeadlock.java") as script:
        script.run("main")
        script.run_into("alice", "Shape.<clinit>")
        assert script.run("bob").wait.kind == "initialization"
        assert script.finish().verdict == "clinit-deadlock"
