"""Races that the program makes by way of the library: in a stream, a string, a buffer or reflection."""

import pytest

from tests.explore.test_verdicts import session_of
from tests.support import Guest
from tjvm import api
from tjvm.launch import parse_target

PROGRAM = """
// release: 25
import module java.base;
public class Indirect implements Cloneable {{
    int count;
    interface Action {{ void run() throws Throwable; }}
    static void perform(Object lock, Action action) {{
        synchronized (lock) {{
            try {{ action.run(); }} catch (Throwable e) {{ throw new Error(e); }}
        }}
    }}
    public static void main(String[] args) throws Throwable {{
        var own = new Indirect();
        var it = {shared};
        Thread other = new Thread(() -> perform(own, () -> {{ {one}; }}));
        other.start();
        perform({lock}, () -> {{ {other}; }});
        other.join();
    }}
}}
"""
LIST, SET = 'new ArrayList<>(List.of("a", "b"))', 'it.set(0, "c")'
FIELD = 'Indirect.class.getDeclaredField("count")'
USES = {
    "stream": (LIST, SET, "it.stream().mapToInt(String::length).sum()"),
    "concatenation": (LIST, SET, 'String text = "now " + it'),
    "join": (LIST, SET, 'String.join(",", it)'),
    "println": (LIST, SET, "System.out.println(it)"),
    "copy": (LIST, SET, "List.copyOf(it)"),
    "iterator": ("List.of(1, 2, 3).iterator()", "it.next()", "it.next()"),
    "heap buffer": ("ByteBuffer.allocate(8)", "it.putInt(0, 1)", "it.getInt(0)"),
    "direct buffer": ("ByteBuffer.allocateDirect(8)", "it.put(0, (byte) 1)", "it.get(0)"),
    "segment": (
        "Arena.global().allocate(8)",
        "it.set(ValueLayout.JAVA_BYTE, 0, (byte) 1)",
        "it.get(ValueLayout.JAVA_BYTE, 0)",
    ),
    "field": (FIELD, "it.setInt(own, 1)", "it.get(own)"),
    "clone": ("own", "it.count = 1", "it.clone()"),
    "date": ("new Date(0)", "it.setTime(1)", "it.getTime()"),
    "decoder": ("StandardCharsets.UTF_8.newDecoder()", "it.reset()", "it.reset()"),
    "generator": ("new SplittableRandom(1)", "it.nextInt(9)", "it.nextInt(9)"),
}
HARMLESS = {
    "dates that are only read": ("new Date(0)", "it.toString()"),
    "dates that have been set": ("new Date(0); it.setYear(99)", "it.getTime()"),
    "a format for each thread": ("new Date(0)", 'new SimpleDateFormat("y").format(it)'),
    "a shuffle for each thread": (LIST, "Collections.shuffle(new ArrayList<>(it))"),
    "bits that are only copied": ("new BitSet(); it.set(999); it.clear(999)", "it.clone()"),
    "streams that only read": (LIST, "it.stream().sorted().collect(Collectors.toList())"),
    "memory that is used again": (
        "ValueLayout.JAVA_INT",
        "try (var arena = Arena.ofConfined()) { arena.allocate(it).set(it, 0, 1); }",
    ),
}


def program(shared, one, other, lock="new Object()"):
    return Guest.of(PROGRAM.format(shared=shared, one=one, other=other, lock=lock))


def finds_something(guest):
    with session_of(guest) as session:
        batch = session.search("auto", 0, range(6))
        return bool(batch.race or batch.failure)


@pytest.mark.parametrize("use", USES)
def test_it_races_unless_one_lock_is_held(use):
    assert finds_something(program(*USES[use]))
    assert not finds_something(program(*USES[use], lock="own"))


@pytest.mark.parametrize("use", HARMLESS)
def test_no_false_alarm(use):
    shared, action = HARMLESS[use]
    assert not finds_something(program(shared, action, action))


@pytest.mark.parametrize(
    ("use", "said", "unsaid"),
    [
        (USES["stream"], "both use ArrayList#1", "both use ReferencePipeline"),
        (USES["clone"], "read Indirect#1.*", "...]"),
        (USES["field"], "Indirect#1.count = 1", "both use"),
        (
            (
                'MethodHandles.lookup().findVarHandle(Indirect.class, "count", int.class)',
                "it.set(own, 1)",
                "int seen = (int) it.get(own)",
            ),
            "Indirect#1.count = 1",
            "guard_",
        ),
    ],
    ids=["stream", "clone", "field", "var handle"],
)
def test_the_report_names_what_the_program_shares(use, said, unsaid):
    report = api.explore(parse_target(program(*use).target), schedules=6).text(width=200)
    assert said in report
    assert unsaid not in report
