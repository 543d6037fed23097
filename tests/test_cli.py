import os
import shlex
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from tests.support import ROOT, execute, run_tjvm
from tjvm import __version__
from tjvm.cli import unsupported_platform
from tjvm.cli.target import TargetCommand


@click.command(cls=TargetCommand)
@click.option("--seed", type=int)
@click.option("-j", type=int)
@click.option("--json", is_flag=True)
def probe(seed, j, json, words):
    return seed, j, json, " ".join(words)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--seed 1 -j 2 --json -ea Main", (1, 2, True, "-ea Main")),
        ("--seed=1 -j2 -jar app.jar", (1, 2, False, "-jar app.jar")),
        ("-cp out --seed 1 Main", (1, None, False, "-cp out Main")),
        (
            "-cp --json Main --seed 1 --help -- -j2",
            (None, None, False, "-cp --json Main --seed 1 --help -- -j2"),
        ),
        ("-javaagent:x -m app --json", (None, None, False, "-javaagent:x -m app --json")),
        ("--json -- -j2", (None, None, True, "-j2")),
        ("", (None, None, False, "")),
    ],
)
def test_the_target_passes_through_untouched(line, expected):
    assert CliRunner().invoke(probe, line, standalone_mode=False).return_value == expected


def test_help_and_version():
    assert "tjvm run App.java" in run_tjvm("--help").stdout
    assert run_tjvm("--version") == (0, f"tjvm {__version__}\n", "")
    assert run_tjvm("run", "-version").stderr.startswith('openjdk version "25')


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["rnu", "Main"], 2, "`tjvm run Main`"),
        (["App.java"], 2, "`tjvm run App.java`"),
        (["group"], 2, "No such command"),
        (["run", "--trace", "locks,nonsense", "Main"], 2, "is not one of"),
        (["run", "No\x1b[2Jpe"], 1, "tjvm: cannot find the main class No\\x1b[2Jpe"),
    ],
)
def test_mistakes_are_explained(words, status, message):
    outcome = run_tjvm(*words)
    assert (outcome.status, outcome.stdout) == (status, "")
    assert message in outcome.stderr


def test_completion():
    asked = {"_TJVM_COMPLETE": "bash_complete", "COMP_WORDS": "tjvm run --se", "COMP_CWORD": "2"}
    assert run_tjvm(env=asked).stdout == "plain,--seed\n"


def test_a_closed_stdout_is_no_crash():
    assert execute(["sh", "-c", f"{shlex.quote(sys.executable)} -m tjvm run --version >&-"]) == (0, "", "")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tjvm", "run", "--version"]
    done = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_another_platform_is_told_so(monkeypatch):
    assert unsupported_platform() is None
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Linux only" in unsupported_platform()


def test_run_imports_nothing_heavy_before_it_has_a_program():
    imported = execute([sys.executable, "-X", "importtime", "-m", "tjvm", "run", "Nope"]).stderr.split()
    assert "click" in imported
    assert not {"trio", "llvmlite", "rich", "textual", "subprocess", "zipfile"} & set(imported)
