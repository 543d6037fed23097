import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import ROOT, TIME_LIMIT, Guest, execute, run_tjvm

AWAY = Guest(Path(__file__).with_name("Away.java"))


def wait_until(condition):
    deadline = time.monotonic() + TIME_LIMIT
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def proc(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return ""


def is_carrying(pid):
    """A carrier that has mapped the region waits for work, and only a thread keeps it running after that."""

    def ticks():
        return int(proc(pid, "stat").split()[13])

    if "carriers.process" not in proc(pid, "cmdline") or "memfd:tjvm" not in proc(pid, "maps"):
        return False
    before = ticks()
    time.sleep(0.3)
    return ticks() - before > 8


class Running:
    def __init__(self, process):
        self.process = process
        children = f"task/{process.pid}/children"
        self.carrier = int(wait_until(lambda: [*filter(is_carrying, proc(process.pid, children).split())])[0])

    def finish(self, *orders):
        out, err = self.process.communicate("".join(f"{order}\n" for order in orders), timeout=TIME_LIMIT)
        wait_until(lambda: not proc(self.carrier, "maps"))
        return self.process.returncode, out, err


@pytest.fixture
def away(tmp_path):
    """A VM with two spinning threads, one of them in a carrier."""
    command = [sys.executable, "-m", "tjvm", "run", "--procs", "2", "-Xint", *AWAY.target]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, text=True, start_new_session=True, **pipes
    ) as process:
        try:
            yield Running(process)
        finally:
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


def test_stacks_mapped_files_and_interrupts_reach_a_carried_thread(away):
    status, out, _ = away.finish("stacks", "shared", "private", "interrupt")
    assert out.splitlines() == [*["RUNNABLE true"] * 2, *["both saw the file"] * 2, "hook"]
    assert status == 0


def test_carriers_are_not_among_the_programs_children(away):
    assert away.finish("children", "interrupt")[:2] == (0, "0\nhook\n")


def test_exit_does_not_wait_for_a_carried_thread(away):
    assert away.finish("exit") == (7, "hook\n", "")


def test_a_deadlock_between_processes_is_reported(away):
    status, _, err = away.finish("cross")
    assert status == 3
    assert "Wait cycle" in err


def test_signals_to_the_whole_job_are_the_programs(away):
    os.killpg(away.process.pid, signal.SIGQUIT)
    assert "Full thread dump" in away.process.stderr.readline()
    dump = ""
    while dump.count("holds the monitor of java.lang.Object") < 2:
        dump += away.process.stderr.readline() or pytest.fail(dump)
    assert dump.count("at Away.spin") == 2
    os.killpg(away.process.pid, signal.SIGINT)
    assert away.finish()[:2] == (130, "hook\n")


def test_a_killed_carrier_stops_the_vm(away):
    os.kill(away.carrier, signal.SIGKILL)
    status, out, err = away.finish()
    assert (status, out) == (134, "")
    assert err.startswith(f"tjvm: carrier process {away.carrier} got signal 9")


def test_nothing_outlives_the_first_process_and_the_region_is_private(away):
    regions = [path for path in Path(f"/proc/{away.carrier}/fd").iterdir() if "memfd" in os.readlink(path)]
    assert {path.stat().st_mode & 0o777 for path in regions} == {0o600}
    away.process.kill()
    assert away.finish()[0] == -signal.SIGKILL


@pytest.mark.parametrize(("options", "threads"), [([], "one"), (["--seed", "1"], "two")])
def test_no_carrier_starts_for_one_busy_thread_or_with_a_seed(options, threads):
    guest = Guest.of("""
        public class Busy {
            static volatile int count;
            static void work() { for (int i = 0; i < 3_000_000; i++) count++; }
            public static void main(String[] args) {
                if (args[0].equals("two")) new Thread(Busy::work).start();
                work();
            }
        }""")
    outcome = run_tjvm("run", "--stats", "--procs", "2", *options, *guest.target, threads)
    assert "process 1" in outcome.stderr
    assert "process 2" not in outcome.stderr


@pytest.mark.parametrize("kind", ["allocation", "cas", "monitors", "clinit"])
def test_contention_between_processes(kind):
    options = ["--only", kind, "--seconds", "1", "--flags=--procs 2"]
    outcome = execute([sys.executable, ROOT / "scripts" / "stress", *options])
    assert outcome.status == 0, outcome.stdout + outcome.stderr
