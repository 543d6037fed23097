"""Ctrl-C at any moment ends a command with no traceback, and leaves no process or temporary file."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support import ROOT, TIME_LIMIT, Guest

ENDLESS = Guest.of("""
public class Forever {
    static volatile long count;
    public static void main(String[] args) {
        new Thread(() -> { while (true) count++; }).start();
        while (true) count++;
    }
}""")
MAIN = "from tjvm.cli import main; print(flush=True); main()"  # the line says that Python has started


def is_gone(group):
    deadline = time.monotonic() + 10
    with contextlib.suppress(ProcessLookupError):
        while time.monotonic() < deadline:
            os.killpg(group, 0)
            time.sleep(0.02)
        return False
    return True


@pytest.mark.parametrize("delay", [0.1, 0.25, 0.4, 0.6, 1.6])
@pytest.mark.parametrize("words", [["run"], ["explore", "--timeout", "300"]], ids=" ".join)
def test_ctrl_c(words, delay, tmp_path):
    command = [sys.executable, "-c", MAIN, *words, *ENDLESS.target]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, start_new_session=True, **streams
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(delay)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            printed = process.communicate(timeout=TIME_LIMIT)[0].decode()
        finally:
            process.kill()
    assert "Traceback" not in printed, printed
    assert process.returncode in (0, 128 + signal.SIGINT, -signal.SIGINT), printed
    assert is_gone(process.pid)
    assert not list(tmp_path.iterdir())


def test_ctrl_c_is_not_lost_in_a_finalizer():
    script = """
import signal, time
from tjvm.cli.interrupts import ending_on_ctrl_c

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

with ending_on_ctrl_c():
    Doomed()
    time.sleep(20)
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (128 + signal.SIGINT, b"")
