"""Stopping at known states loses no outcome and no race, in random programs that share new objects."""

import os
import random

import pytest

from tests.explore.proving import compile_into, complete_search
from tjvm.explore.systematic.states import States

SEEDS = range(int(os.environ.get("TJVM_RANDOM_PROGRAMS", 6)))

_SHARED = """
import java.lang.invoke.*;
import java.util.concurrent.atomic.AtomicReference;

class Node {
    static final VarHandle SHARED;
    static {
        try { SHARED = MethodHandles.lookup().findVarHandle(Node.class, "shared", int.class); }
        catch (ReflectiveOperationException e) { throw new IllegalStateException(e); }
    }
    Node next;
    volatile int shared;
    int plain;
}
"""
_CLASS = """
class Program{seed} {{
    static final AtomicReference<Node> TOP = new AtomicReference<>(new Node());
    static final int[] SEEN = new int[3];

    public static void main(String[] arguments) throws Exception {{
        Thread[] threads = {{ {threads} }};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        for (Node node = TOP.get(); node != null; node = node.next) System.out.print(node.shared + " ");
        System.out.print(java.util.Arrays.toString(SEEN));
    }}
}}
"""
_THREAD = """
            new Thread(() -> {{ Node node = TOP.get(); int seen = 0; {code} SEEN[{number}] = seen; }})"""
_STATEMENTS = [
    "do { node = new Node(); node.next = TOP.get(); } while (!TOP.compareAndSet(node.next, node));",
    "node = new Node(); node.shared = 2; TOP.set(node); node.shared = 0;",
    "if (node.next != null) TOP.compareAndSet(node, node.next);",
    "node = TOP.get();",
    "node.shared = 1;",
    "seen = 3 * seen + node.shared;",
    "seen += new int[8 * node.shared].length & 1;",
    "node.plain = 1;",
    "seen = 3 * seen + node.plain;",
    "synchronized (node) { node.plain = 0; }",
    "seen = 3 * seen + (int) Node.SHARED.get(node);",
]


def java_class(seed):
    source = random.Random(seed)
    codes = (" ".join(source.choices(_STATEMENTS, k=count)) for count in (3, 2, 1))
    threads = ",".join(_THREAD.format(number=number, code=code) for number, code in enumerate(codes))
    return _CLASS.format(seed=seed, threads=threads)


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    return compile_into(tmp_path_factory.mktemp("nodes"), _SHARED + "".join(map(java_class, SEEDS)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_search_finds_the_same_without_its_memo(classes, seed, monkeypatch):
    def found():
        search = complete_search(["-cp", classes, f"Program{seed}"])
        return set(search.outcomes), set(search.setup.racy)

    with_memo = found()
    monkeypatch.setattr(States, "glance", lambda states, control: None)
    assert with_memo == found(), java_class(seed)
