"""Sharing a search among processes."""

import contextlib
import os
import pty
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import ROOT, TIME_LIMIT, Guest
from tjvm import api
from tjvm.explore import crew
from tjvm.explore.crew import Crew
from tjvm.explore.job import Job
from tjvm.explore.sampling import Sampler
from tjvm.explore.search import Plan, Search
from tjvm.launch import parse_target

RARE = Guest.of("""
public class Rare {
    static volatile int turn;
    static volatile int order;
    static synchronized void mark(int bit) { order = 2 * order + bit; }
    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> { for (int i = 0; i < 5; i++) mark(1); });
        other.start();
        for (int i = 0; i < 5; i++) mark(0);
        other.join();
        assert args.length > 0 || order != 0b0110100110;
    }
}
""")


def children(pid):
    return [
        int(word)
        for path in Path(f"/proc/{pid}/task").glob("*/children")
        for word in path.read_text().split()
    ]


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def eventually(condition):
    deadline = time.monotonic() + TIME_LIMIT
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


@contextlib.contextmanager
def staffed(words, size, **settings):
    """A crew whose workers are all ready."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(crew, "WORTH_HIRING", 0)
        with Crew(Job(parse_target(words)), **settings) as team:
            team.hire()
            eventually(lambda: team.size == size)
            yield team


def sampled(team, plan, progress=None):
    search = Search(team, plan, progress=progress)
    Sampler(search, "random").run()
    return search


@pytest.fixture(scope="module")
def alone():
    with staffed(RARE.target, 1) as team:
        search = sampled(team, Plan(seconds=None))
    assert search.coverage.schedules > 200
    return search


def test_a_seed_finds_one_bug_even_if_a_worker_dies(alone):
    warnings, before = [], set(children(os.getpid()))
    with staffed(RARE.target, 3, jobs=3, warn=warnings.append) as team:
        victim = min(set(children(os.getpid())) - before)
        os.kill(victim, signal.SIGKILL)
        shared = sampled(team, Plan(seconds=None))
    assert shared.failure.schedule == alone.failure.schedule
    assert shared.coverage.schedules == alone.coverage.schedules
    assert f"worker {victim} died" in warnings[0]
    assert set(children(os.getpid())) <= before


def test_a_short_search_starts_no_workers(target, monkeypatch):
    monkeypatch.setattr(crew, "WORTH_HIRING", TIME_LIMIT)
    before, seen = children(os.getpid()), []
    result = api.explore(
        [*RARE.target, "correct"],
        schedules=37,
        strategy="pct",
        jobs=4,
        progress=lambda _: seen.append(children(os.getpid())),
    )
    assert result.schedules == 37
    assert seen and all(each == before for each in seen)


@contextlib.contextmanager
def endless_search(**streams):
    words = ["explore", "-j", "2", "--strategy", "random", "--timeout", "300", *RARE.target, "correct"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen([sys.executable, "-m", "tjvm", *words], env=environment, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def test_no_worker_outlives_a_killed_parent():
    with endless_search() as parent:
        [worker] = eventually(lambda: children(parent.pid))
    eventually(lambda: not is_running(worker))


def test_a_terminal_shows_progress_and_ctrl_c_prints_the_result_so_far():
    screen, terminal = pty.openpty()
    shown = b""
    with endless_search(stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        while b"Ctrl-C stops" not in shown:
            assert select.select([screen], [], [], TIME_LIMIT)[0]
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):  # how a terminal says that it is closed
            while select.select([screen], [], [], TIME_LIMIT)[0]:
                shown += os.read(screen, 4096)
        assert process.wait(TIME_LIMIT) == 0
    os.close(screen)
    report = shown.decode().rpartition("\x1b[K")[2]
    assert "The search was interrupted." in report
    assert "\x1b" not in report


def test_a_cluster_gets_the_classes_and_loses_no_work(alone, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    classes, warnings = tmp_path / "classes", []
    classes.mkdir()
    (classes / "Rare.class").write_bytes((RARE.classes / "Rare.class").read_bytes())
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        with staffed(
            ["-cp", str(classes), "Rare"], 3, cluster=cluster.scheduler_address, warn=warnings.append
        ) as team:
            doomed = [next(iter(cluster.workers.values())).pid]

            def lose_a_worker(_search):
                if doomed and children(doomed[0]):
                    os.kill(doomed.pop(), signal.SIGKILL)

            def search_loses_a_worker():
                """A search may be over before the doomed worker has had a unit."""
                shared = sampled(team, Plan(seconds=None), lose_a_worker)
                assert shared.failure.schedule == alone.failure.schedule
                assert shared.coverage.schedules == alone.coverage.schedules
                return not doomed

            eventually(search_loses_a_worker)
    assert not [each for each in warnings if "without" in each]
