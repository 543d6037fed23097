"""Random programs, written out in Java, must have the outcomes that plain enumeration finds on the toy
machine."""

import os
import random

import pytest

from tests.explore.proving import all_executions, compile_into
from tests.explore.toy import all_outcomes, random_program

SEEDS = range(int(os.environ.get("TJVM_RANDOM_PROGRAMS", 16)))
UNUSED = 9

_CLASS = """
class Program{seed} {{
    static {kinds[0]} int v1;
    static {kinds[1]} int v2;
    static volatile boolean go;
    static final Object M1 = new Object(), M2 = new Object();
    static final Thread[] THREADS = new Thread[{count}];
    static final StringBuilder[] SEEN = new StringBuilder[{count}];
    static final VarHandle V1 = Shared.handle(MethodHandles.lookup(), "v1");
    static final VarHandle V2 = Shared.handle(MethodHandles.lookup(), "v2");

    public static void main(String[] arguments) throws Exception {{
        {threads}
        for (Thread thread : THREADS) thread.start();
        go = true;
        for (Thread thread : THREADS) thread.join();
        System.out.print("end " + v1 + v2 + " " + String.join(",", SEEN));
    }}
}}
"""
_THREAD = """
        SEEN[{number}] = new StringBuilder();
        THREADS[{number}] = Shared.thread(() -> {{
            StringBuilder seen = SEEN[{number}];
            int found;
            while (!go) Thread.onSpinWait();
            {code}
        }});
"""
_SHARED = """
import java.lang.invoke.*;
import java.util.concurrent.locks.LockSupport;

class Shared {
    interface Body { void run() throws Exception; }

    static Thread thread(Body body) {
        return new Thread(() -> {
            try { body.run(); } catch (Exception e) { throw new IllegalStateException(e); }
        });
    }

    static VarHandle handle(MethodHandles.Lookup lookup, String name) {
        try { return lookup.findStaticVarHandle(lookup.lookupClass(), name, int.class); }
        catch (ReflectiveOperationException e) { throw new IllegalStateException(e); }
    }
}
"""
_STATEMENTS = {
    "read": "seen.append(v{0});",
    "write": "v{0} = {1}; seen.append(1);",
    "cas": "seen.append(V{0}.compareAndSet({2}, {1}) ? 1 : 0);",
    "await": "while (v{0} != {1}) Thread.yield(); seen.append({1});",
    "skip": "seen.append(found = v{0}); if (found == 0) {{",
    "lock": "synchronized (M{0}) {{",
    "unlock": "}}",
    "wait": "M{0}.wait();",
    "relock": "",
    "notify": "M{0}.notify();",
    "park": "LockSupport.park();",
    "unpark": "LockSupport.unpark(THREADS[{0}]);",
    "join": "THREADS[{0}].join();",
    "print": 'System.out.print("{number}:" + seen.append(0) + " ");',
    "exit": "Runtime.getRuntime().halt(7);",
}


def java_statements(number, code):
    ends = [index + each[2] for index, each in enumerate(code) if each[0] == "skip"]
    for index, (name, *operands) in enumerate(code):
        yield _STATEMENTS[name].format(*operands, number=number) + " }" * ends.count(index)


def java_class(seed):
    program = random_program(f"java {seed}")
    threads = [
        _THREAD.format(number=number, code="\n            ".join(java_statements(number, code)))
        for number, code in enumerate(program)
    ]
    kinds = random.Random(seed).choices(["", "volatile"], k=2)
    return _CLASS.format(seed=seed, kinds=kinds, count=len(program), threads="".join(threads))


def with_a_step_for_each_print(code):
    """The toy prints as part of the step before, so it gets a read that nothing disturbs."""
    for index, (name, *operands) in enumerate(code):
        if name == "print":
            yield "read", UNUSED
        elif name == "skip":
            operands[1] += sum(each[0] == "print" for each in code[index + 1 : index + 1 + operands[1]])
        yield name, *operands


def as_java_prints(outcome):
    def digits(values):
        return "".join(str(int(value)) for value in values)

    printed = "".join(f"{number}:{digits(seen)} " for number, seen in outcome[1])
    if outcome[0] == "exited":
        return printed, "exited"
    if not all(ended for _, ended in outcome[2]):
        return printed, "failed"
    memory = digits(dict(outcome[0]).get(variable, 0) for variable in (1, 2))
    return f"{printed}end {memory} {','.join(digits(seen) for seen, _ in outcome[2])}", "finished"


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    return compile_into(tmp_path_factory.mktemp("random"), _SHARED + "".join(map(java_class, SEEDS)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_reduced_search_finds_what_enumeration_does(classes, seed):
    program = [list(with_a_step_for_each_print(code)) for code in random_program(f"java {seed}")]
    found = {(each.output, each.ending) for each in all_executions(["-cp", classes, f"Program{seed}"])}
    assert found == set(map(as_java_prints, all_outcomes(program))), java_class(seed)
