"""What `tjvm run` does that HotSpot does not, or that takes more than a program's output to see."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support import GUESTS, ROOT, Guest, assert_same_as_hotspot, run_tjvm


def program(name, body, members=""):
    return Guest.of(
        f"""import java.util.concurrent.*; import java.util.concurrent.locks.*;
        public class {name} {{ {members}
            static void nap(int ms) {{ try {{ Thread.sleep(ms); }} catch (InterruptedException e) {{ }} }}
            public static void main(String[] args) throws Exception {{ {body} }} }}"""
    )


@contextmanager
def started(guest):
    command = [sys.executable, "-m", "tjvm", "run", *map(str, guest.target)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_initialisation_deadlock_shows_who_initialises_what():
    guest = program(
        "Cycle",
        'new Thread(() -> A.touch(), "left").start(); B.touch();',
        """static final CountDownLatch both = new CountDownLatch(2);
        static void meet() { both.countDown(); try { both.await(); } catch (InterruptedException e) { } }
        static class A { static { meet(); B.touch(); } static void touch() { } }
        static class B { static { meet(); A.touch(); } static void touch() { } }""",
    )
    outcome = run_tjvm("run", *guest.target)
    assert outcome.status == 3
    cycle = outcome.stderr.partition("Wait cycle:")[2].partition("\n\n")[0]
    assert '"left" waits for class Cycle$B, which "main" is initialising' in cycle
    assert '"main" waits for class Cycle$A, which "left" is initialising' in cycle


def test_deadlock_across_a_monitor_a_lock_and_a_join():
    guest = program(
        "Mixed",
        """Object monitor = new Object(); Lock lock = new ReentrantLock();
        Thread main = Thread.currentThread();
        Thread joiner = new Thread(() -> {
            lock.lock(); try { main.join(); } catch (Exception e) { } }, "joiner");
        Thread locker = new Thread(() -> { synchronized (monitor) { lock.lock(); } }, "lock\\u001b[2Jer");
        joiner.start(); while (joiner.getState() != Thread.State.WAITING) nap(1);
        locker.start(); while (locker.getState() != Thread.State.WAITING) nap(1);
        synchronized (monitor) { }""",
    )
    outcome = run_tjvm("run", *guest.target)
    assert outcome.status == 3
    assert outcome.stderr.partition("Wait cycle:\n")[2].partition("\n\n")[0].count("\n") == 2
    assert "\x1b" not in outcome.stderr


def test_idle_pool_workers_do_not_put_off_the_report():
    """They would time out in an hour, long after the test has."""
    guest = program(
        "Pooled",
        """var pool = new ThreadPoolExecutor(0, 2, 1, TimeUnit.HOURS, new SynchronousQueue<>());
        pool.submit(() -> 1).get(); new CompletableFuture<>().join();""",
    )
    assert run_tjvm("run", *guest.target).status == 3


def test_a_distant_scheduled_task_is_no_deadlock():
    guest = program(
        "Distant",
        """var pool = new ScheduledThreadPoolExecutor(1);
        System.out.println(pool.schedule(() -> 7, 1, TimeUnit.HOURS).get()); pool.shutdown();
        Executors.newCachedThreadPool().submit(() -> 1).get();""",
    )
    assert run_tjvm("run", "--seed", "1", *guest.target)[:2] == (0, "7\n")


def test_the_programs_code_in_a_thread_of_the_librarys_is_no_deadlock():
    guest = program(
        "Borrowed",
        """var done = new Semaphore(0);
        java.lang.ref.Cleaner.create().register(new Object(), () -> { nap(100); done.release(); });
        System.gc(); done.acquire();
        ThreadFactory lastWords = work -> new Thread(() -> { work.run(); done.release(); });
        new ThreadPoolExecutor(0, 1, 1, TimeUnit.HOURS, new SynchronousQueue<>(), lastWords).submit(() -> 1);
        done.acquire();""",
    )
    assert run_tjvm("run", "--seed", "1", *guest.target).status == 0


def test_waiting_for_a_signal_is_no_deadlock():
    guest = program(
        "Signalled",
        """var done = new Semaphore(0);
        Class<?> signal = Class.forName("sun.misc.Signal"), handler = Class.forName("sun.misc.SignalHandler");
        signal.getMethod("handle", signal, handler).invoke(null,
            signal.getConstructor(String.class).newInstance("TERM"),
            java.lang.invoke.MethodHandleProxies.asInterfaceInstance(handler,
                java.lang.invoke.MethodHandles.dropArguments(java.lang.invoke.MethodHandles.lookup()
                    .bind(done, "release", java.lang.invoke.MethodType.methodType(void.class)), 0, signal)));
        nap(10); System.out.println("ready"); done.acquire(); System.out.println("woken");""",
    )
    with started(guest) as process:
        assert process.stdout.readline() == "ready\n"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.terminate()
        assert process.communicate(timeout=60) == ("woken\n", "")


def test_a_timer_or_a_reader_of_input_is_no_deadlock():
    guest = program(
        "Reader",
        """Thread reader = new Thread(() -> System.out.println(new java.util.Scanner(System.in).nextLine()));
        reader.start(); nap(50); System.out.println("ticking"); reader.join();""",
    )
    with started(guest) as process:
        assert process.stdout.readline() == "ticking\n"
        assert process.communicate("typed\n", timeout=60) == ("typed\n", "")
        assert process.returncode == 0


def test_sigquit_dumps_threads_and_ctrl_c_runs_hooks_while_a_thread_spins():
    guest = program(
        "Spinner",
        """Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        nap(10); System.out.println("ready"); while (true) { }""",
    )
    with started(guest) as process:
        assert process.stdout.readline() == "ready\n"
        process.send_signal(signal.SIGQUIT)
        assert "Full thread dump" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.stdout.read() == "hook\n"
        assert "at Spinner.main(Spinner.java:" in process.stderr.read()
        assert process.wait(60) == 130


def test_a_seed_fixes_interleaving_clock_and_hashes():
    guest = program(
        "Chaos",
        """StringBuffer order = new StringBuffer(); Thread[] threads = new Thread[3];
        for (int i = 0; i < 3; i++) {
            int id = i;
            threads[i] = new Thread(() -> { for (int k = 0; k < 3000; k++) order.append(id); });
        }
        for (Thread each : threads) each.start();
        for (Thread each : threads) each.join();
        System.out.println(order.toString().hashCode() + " " + System.nanoTime() + " "
            + new Object().hashCode() + " " + Math.random()
            + " " + System.currentTimeMillis() + " " + java.util.UUID.randomUUID());""",
    )
    first, again, other = (run_tjvm("run", "--seed", seed, *guest.target).stdout.split() for seed in "112")
    assert len(first) == 6
    assert first == again
    assert all(mine != theirs for mine, theirs in zip(first, other, strict=True))


@pytest.mark.parametrize("name", ["threads/WaitNotify", "threads/InitializerRace", "juc/ThreadPools"])
def test_seeded_runs_agree_with_hotspot(name):
    assert_same_as_hotspot(Guest(GUESTS / f"{name}.java"), "--seed", "5")


def test_a_missing_native_is_named():
    outcome = run_tjvm("run", *program("Jni", "absent(1);", "static native void absent(int x);").target)
    assert "UnsatisfiedLinkError: 'void Jni.absent(int)'" in outcome.stderr


def test_a_missing_class_or_main_takes_one_line(tmp_path):
    (tmp_path / "empty.jar").write_bytes(b"PK\5\6" + bytes(18))
    for words, cause in (["-cp", tmp_path / "empty.jar", "Nope"], "Nope"), (["java.util.List"], "no main"):
        outcome = run_tjvm("run", *words)
        assert outcome.status == 1
        assert cause in outcome.stderr
        assert outcome.stderr.count("\n") == 1


def test_a_thread_bomb_ends_in_an_error_that_the_program_can_catch():
    guest = program(
        "Bomb",
        """try { while (true) {
            Thread t = new Thread(null, LockSupport::park, "", 1 << 30); t.setDaemon(true); t.start(); } }
        catch (OutOfMemoryError e) { System.out.println(e.getMessage()); }""",
    )
    assert run_tjvm("run", *guest.target).stdout.startswith("unable to create native thread")
