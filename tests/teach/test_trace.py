"""`tjvm run --trace`."""

import re

import pytest

from tests.support import Guest, run_tjvm

STORY = Guest.of("""
import java.util.concurrent.locks.ReentrantLock;
public class Story {
    static class Late { static int value = Integer.parseInt("1"); }
    static volatile Object kept;
    static synchronized void outer() { inner(); }
    static synchronized void inner() { Story.class.notify(); }
    public static void main(String[] args) throws Exception {
        outer();
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        Thread other = new Thread(() -> { lock.tryLock(); kept = Late.value; }, "o\\u001b[2J\\nther");
        other.start();
        other.join();
        lock.unlock();
        for (int i = 0; i < 300_000; i++) kept = new int[8];
        System.gc();
        Object last = new Object();
        for (int i = 0; i < 3000; i++) synchronized (last) { }
    }
}""")


@pytest.fixture(scope="module")
def story():
    outcome = run_tjvm("run", "--trace", "all", "-Xbatch", *STORY.target)
    assert (outcome.status, outcome.stdout) == (0, "")
    return outcome.stderr


def test_every_kind_is_told(story):
    kinds = {re.match(r"\[(\w+)\] ", line)[1] for line in story.splitlines()}
    assert kinds == {"load", "init", "lock", "switch", "tlab", "gc"}
    assert '[init] "o\\x1b[2J\\nther" begins to initialise Story$Late' in story


def test_uncontended_locking_is_told_in_order(story):
    told = [re.sub("@[0-9a-f]+|java.util.concurrent.locks.", "", line) for line in story.splitlines()]
    assert [line for line in told if line.startswith("[lock]") and " waits for " not in line][:8] == [
        '[lock] "main" takes the monitor of Story.class, at Story.outer(Story.java:6)',
        '[lock] "main" takes the monitor of Story.class once more, at Story.inner(Story.java:7)',
        '[lock] "main" notifies Story.class, on which no thread waits, at Story.inner(Story.java:7)',
        '[lock] "main" leaves the monitor of Story.class, and still holds it, at Story.inner(Story.java:7)',
        '[lock] "main" frees the monitor of Story.class, at Story.outer(Story.java:6)',
        '[lock] "main" locks ReentrantLock, at Story.main(Story.java:11)',
        '[lock] "o\\x1b[2J\\nther" fails to lock ReentrantLock, at Story.lambda$main$0(Story.java:12)',
        '[lock] "main" unlocks ReentrantLock, at Story.main(Story.java:15)',
    ]


def test_no_lock_goes_untold_in_a_hot_loop(story):
    assert story.count("takes the monitor of java.lang.Object@") == 3000


def test_only_the_kinds_asked_for_are_told():
    told = run_tjvm("run", "--trace", "init", *STORY.target).stderr.splitlines()
    assert {line.split()[0] for line in told} == {"[init]"}
