"""Witnesses replay, travel, and fail clearly."""

import contextlib
import json
import shutil
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Guest, run_tjvm
from tjvm import api
from tjvm.explore import wire
from tjvm.explore.job import Job, Station
from tjvm.explore.schedule import Schedule, Turn
from tjvm.explore.witness import Witness, WitnessError

SIGNATURE = wire.pack("tjvm witness")
THREADS = ["0", "0.1", "0.2", "0.3", "0.4"]
SCHEDULES = st.builds(
    Schedule,
    st.lists(st.builds(Turn, st.sampled_from(THREADS), st.integers(1, 12)), max_size=25).map(tuple),
    st.lists(st.integers(0, 2), max_size=4).map(tuple),
)


@pytest.mark.parametrize(
    "name", ["SingleSlotNotify", "PrototypeCacheLock", "ReportPoolStarvation", "ProgressGauge"]
)
def test_a_witness_of_any_schedule_replays(target, name):
    """One VM has a history of searching. The other has only the witness's bytes."""
    with contextlib.ExitStack() as stack:
        here = stack.enter_context(contextlib.closing(Station(Job(target(name)))))
        here.session.search("auto", 1, range(50))
        first = Witness.of(here, here.session.run(Schedule(), record=True))
        there = stack.enter_context(contextlib.closing(Station(Witness.from_bytes(first.to_bytes()).job())))

        @settings(max_examples=25)
        @given(SCHEDULES)
        def replays(schedule):
            execution = here.session.run(schedule, record=True)
            stored = Witness.from_bytes(Witness.of(here, execution).to_bytes())
            again = there.session.run(stored.execution.schedule, record=True)
            assert again == replace(execution, diverged_at=None)
            assert api.Result(api.result.Coverage(), stored).html()

        replays()


def test_it_replays_elsewhere_after_the_program_is_gone(programs, tmp_path):
    project, guest = tmp_path / "project", programs["AccountTransferOrder"]
    project.mkdir()
    shutil.copy(guest.source, project)
    with zipfile.ZipFile(project / "app.jar", "w") as jar:
        jar.writestr(
            "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\nMain-Class: Account\r\n TransferOrder\r\n"
        )
        for path in guest.classes.glob("*.class"):
            jar.write(path, path.name)
    searched = run_tjvm("explore", "--json", "-jar", "app.jar", cwd=project)
    answer = json.loads(searched.stdout)
    assert (searched.status, answer["verdict"]) == (1, "deadlock")
    assert answer.keys() == {"verdict", "schedules", "seconds", "exhaustive", "witness", "report"}
    moved = shutil.move(project / answer["witness"], tmp_path)
    shutil.rmtree(project)
    replayed = run_tjvm("replay", moved, "--html", tmp_path / "bug.html")
    assert replayed.status == 1
    assert replayed.stdout.partition("How to fix")[0] == answer["report"].partition("How to fix")[0]
    assert "synchronized (to) {" in replayed.stdout
    assert "<svg" in (tmp_path / "bug.html").read_text()


def test_changed_code_says_where_it_diverged(programs, found):
    source = programs["AccountTransferOrder"].source.read_text()
    witness = found("AccountTransferOrder").witness
    moved = api.replay(witness, class_path=Guest.of("\n\n" + source).classes)
    assert (moved.verdict, moved.diverged) == ("deadlock", False)
    fixed = api.replay(witness, class_path=Guest.of(source.replace("(from) {", "(Account.class) {")).classes)
    assert (fixed.verdict, fixed.diverged) == ("ok", True)
    assert "diverged" in fixed.report
    assert "AccountTransferOrder.java:15" in fixed.report.partition("In the witness")[2]


def test_a_failure_that_does_not_come_again_is_no_clean_bill(found):
    witness = found("AccountTransferOrder").witness
    other = replace(witness.execution, schedule=replace(witness.execution.schedule, turns=()))
    with pytest.raises(api.LaunchError, match=r"tjvm 0\.0\.1") as raised:
        api.replay(replace(witness, execution=other, made_by="0.0.1"))
    assert raised.value.details.startswith("Deadlock")


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "witnesses").glob("*.witness")), ids=lambda p: p.stem
)
def test_witnesses_of_every_version_still_replay(path):
    stored = Witness.load(path)
    result = api.replay(path)
    assert result.verdict == stored.execution.verdict != "ok"
    assert stored.sources and stored.execution.events


@given(st.data())
def test_damage_is_noticed(found, data):
    witness = found("AccountTransferOrder").witness
    whole = witness.to_bytes()
    at = data.draw(st.integers(0, 30) | st.integers(0, len(whole) - 1))
    flipped = whole[:at] + bytes([whole[at] ^ data.draw(st.integers(1, 255))]) + whole[at + 1 :]
    with pytest.raises(WitnessError, match=r"damaged|not a tjvm witness"):
        Witness.from_bytes(whole[:at])
    with contextlib.suppress(WitnessError):  # a few bits of a zlib stream are padding
        assert Witness.from_bytes(flipped).to_bytes() == whole


def test_a_newer_one_asks_for_an_upgrade(tmp_path):
    (tmp_path / "new.witness").write_bytes(SIGNATURE + wire.pack([2, {"anything": "at all"}]))
    outcome = run_tjvm("replay", "--json", "new.witness", cwd=tmp_path)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert "version 2" in outcome.stderr and "upgrade" in outcome.stderr


def edited(witness, edit):
    content = wire.unpack(zlib.decompress(wire.unpack(witness.to_bytes()[len(SIGNATURE) :])[1]))
    edit(content)
    return SIGNATURE + wire.pack([1, zlib.compress(wire.pack(content))])


@pytest.mark.parametrize("path", ["../outside", "classes/../../outside", "{folder}/outside", "a\0b", ""])
def test_its_files_stay_inside(found, tmp_path, path):
    data = edited(
        found("AccountTransferOrder").witness,
        lambda it: it["files"].update({path.format(folder=tmp_path): b""}),
    )
    with pytest.raises(WitnessError, match="leads outside"):
        Witness.from_bytes(data)


def test_a_field_of_the_wrong_type_is_damage(found):
    data = edited(found("AccountTransferOrder").witness, lambda it: it["job"]["target"].update(arguments=[1]))
    with pytest.raises(WitnessError, match="damaged"):
        Witness.from_bytes(data)


def test_it_cannot_allow_itself_side_effects(found):
    data = edited(
        found("AccountTransferOrder").witness, lambda it: it["job"]["options"].update(allow=["network"])
    )
    assert not Witness.from_bytes(data).job().options.allow


def test_saving_overwrites_nothing_else(found, tmp_path):
    witness, notes = found("AccountTransferOrder").witness, tmp_path / "AccountTransferOrder.witness"
    notes.write_text("my notes")
    first = witness.save(folder=tmp_path)
    assert first.name == "AccountTransferOrder-2.witness"
    assert witness.save(folder=tmp_path) == first
    assert replace(witness, sources={}).save(folder=tmp_path).name == "AccountTransferOrder-3.witness"
    with pytest.raises(WitnessError, match="not a witness"):
        witness.save(notes)
    assert notes.read_text() == "my notes"
