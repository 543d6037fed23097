"""The stepper's commands, as they are typed."""

import random

import pytest

from tests.support import Guest, run_tjvm
from tests.teach.student import stepping, typing
from tjvm import api
from tjvm.explore.shrink import symptom
from tjvm.explore.witness import Witness
from tjvm.teach.course.lesson import find_lesson, load_course
from tjvm.teach.panes import PANES
from tjvm.teach.stepper import Stepper
from tjvm.teach.stepping import Stepping

BANK = Guest.of("""\
public class Bank {
    static final Object LOCK = new Object();
    static int total;
    static class Later {
        static long twice(long n) {
            return 2 * n;
        }
    }
    static void add(int amount) {
        int seen = total;
        total = seen + amount;
    }
    public static void main(String[] args) throws Exception {
        Thread alice = new Thread(() -> add(1), "alice");
        Thread bob = new Thread(() -> add(2), "bob");
        synchronized (LOCK) {
            double half = 0.5;
            System.out.println("\\033[2J[bold]" + half);
        }
        alice.start();
        bob.start();
        alice.join();
        bob.join();
        // Nothing here.
        assert Later.twice(total) == 6 : "lost \\033]0;x\\007[/red]";
    }
}
""")

SPIN = Guest.of("""\
public class Spin {
    static int seven = 7;
    static volatile boolean done;
    public static void main(String[] args) {
        new Thread(() -> done = true).start();
        int sum = 0;
        for (int i = 0; i < 10; i++) sum += seven;
        while (!done) {}
        System.out.println(sum);
    }
}
""")

CHURN = Guest.of("""\
public class Churn {
    static int count;
    static Object kept = new Object();
    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) {
            byte[] garbage = new byte[4096];
            count++;
        }
        while (true) {
            count++;
        }
    }
}
""")


def everything(say):
    return [say(f"show {name}") for name in PANES]


@pytest.fixture(scope="module")
def bank():
    with typing(stepping(BANK, races=False)) as say:
        yield say


@pytest.fixture
def say(bank):
    bank("restart")
    bank.stepper.breakpoints.clear()
    bank.stepper.route = None
    return bank


def test_a_line_an_access_and_a_bytecode_are_three_strides(say):
    say("run")
    assert "alice reads Bank.total = 0" in say("thread alice", "access")
    assert "alice is at Bank.java:11" in say("show threads", "thread alice")
    assert "amount=1  seen=0   operands [1]" in say("show frames")
    assert "operands []" in say("thread bob", "line", "show frames")
    assert "operands [0]" in say("instruction", "show frames")
    assert "bob is at Bank.java:11" in say("line")


def test_the_panes_read_the_vm(say):
    say("break 18", "run")
    assert "half=0.5" in say("show frames")
    assert "Bank.LOCK  held by main" in say("show locks")
    assert "locked by main" in say("print LOCK")
    assert "length" in say("print args")
    assert "main TLAB 0x" in " ".join(say("show heap").split())
    assert "Bank loader app initialised" in " ".join(say("show classes").split())
    assert "total=0" in say("show objects")


def test_the_programs_strings_stay_text(say):
    said = say("run", "thread alice", "access", "thread bob", "run", "end")
    assert r"lost \x1b]0;x\x07[/red]" in said
    assert "Bank.java:25  has thrown AssertionError" in say("show threads")
    assert say("show output") == r"\x1b[2J[bold]0.5"
    assert "\033" not in "".join([*everything(say), say("why")])


def test_a_breakpoint_stops_any_thread_until_it_is_cleared(say):
    assert "has no code" in say("break 24")
    assert "alice has come to a breakpoint" in say("break Bank:11", "end")
    assert "bob has come to a breakpoint" in say("end")
    assert "main is at Bank.java:6" in say("break 11", "break 6", "end")
    assert "nothing failed" in say("end")


def test_find_goes_on_from_the_moves_made(say, monkeypatch):
    monkeypatch.setattr("tjvm.teach.stepper._SCHEDULES_SEARCHED", 200)
    assert "Found: AssertionError" in say("run", "thread bob", "access", "find")
    assert "throws AssertionError" in say("end")
    assert say("show history").index("bob ") < say("show history").index("alice  Bank.java:10")
    assert "Found" not in say("restart", "run", "thread alice", "run", "find")


def test_a_saved_schedule_replays_and_opens_again(say, tmp_path):
    say("run", "thread bob", "access", "thread alice", "run", "end", f"save {tmp_path}/lost.witness")
    assert api.replay(tmp_path / "lost.witness").verdict == "exception"
    outcome = run_tjvm("step", tmp_path / "lost.witness", stdin="next\nend\nback\nshow objects\n")
    assert outcome.status == 0, outcome.stderr
    assert "throws AssertionError" in outcome.stdout and "total=2" in outcome.stdout


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("back", "This is the start"),
        ("unstep", "first step"),
        ("line -1", "not a number"),
        ("thread carol", "So far there are: main"),
        ("thread", "thread NAME|NUMBER"),
        ("brake 3", "Did you mean break"),
        ("break Nowhere.java:3", "no source file"),
        ("show nothing", "The panes are"),
        ("choose 1", "nothing to choose"),
        ("why", "not over"),
        (f"save {BANK.source}", "will not be overwritten"),
        ("save /no/such/folder/x", "cannot write"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(say, typed, answer):
    before = everything(say)
    assert answer in say(typed)
    assert everything(say) == before


def test_a_thread_overtaken_just_before_it_uses_a_class_is_replayed_alike():
    lesson = find_lesson(load_course(), "superclass")
    with typing(Stepping(Stepper(lesson.job(lesson.breaking)), "")) as say:
        say("run", "thread bob", "run", "end")
        result, recorded = say.stepper.live.result, say.stepper.live.recorded()
        assert (recorded.schedule.turns, recorded.diverged_at) == (result.schedule.turns, None)


def test_a_run_stops_in_a_spin_but_not_in_a_loop_that_only_reads():
    with typing(stepping(SPIN)) as say:
        assert "main is spinning" in say("run")
        assert "sum=70" in say("show frames")


def test_a_long_run_with_collections_can_be_entered_from_behind():
    with typing(stepping(CHURN)) as say:
        assert "may go on for ever" in say("run")
        assert say.stepper.session.vm.heap.state.collections > 2
        say(f"unstep {say.stepper.live.steps - 30_000}")
        count = int(say("show objects").partition("count=")[2].split()[0])
        assert say.stepper.live.steps == 30_000 and 14_990 < count < 15_000
        before = everything(say)
        say("line 5")
        assert everything(say) != before
        say("back")
        assert everything(say) == before


@pytest.mark.parametrize(
    "name", ["bounded-buffer", "pool-starvation", "livelock", "safe-publication", "initialisation-cycle"]
)
def test_any_walk_can_be_taken_back_and_replayed(name):
    lesson, chance = find_lesson(load_course(), name), random.Random(name)
    with typing(Stepping(Stepper(lesson.job(lesson.breaking)), name)) as say:
        live = say.stepper.live
        for _ in range(3):
            seen = []
            while not live.result and len(seen) < 30:
                say(f"thread {chance.choice(live.enabled).number + 1}")
                seen.append(everything(say))
                answer = say(chance.choice(["line", "line 3", "access", "instruction 2", "run"]))
                while "You choose" in answer:
                    answer = say(f"choose {chance.randint(1, 2)}")
            if not live.result:
                seen.append(everything(say))
                say("end")
            result, recorded = live.result, live.recorded()
            assert (symptom(recorded), recorded.diverged_at) == (symptom(result), None)
            while seen:
                say("back")
                assert everything(say) == seen.pop()


@pytest.mark.parametrize("name", ["aba", "bounded-buffer", "pool-starvation", "final-fields", "superclass"])
def test_a_searchs_witness_leads_to_its_bug(name, tmp_path):
    lesson = find_lesson(load_course(), name)
    job = lesson.job(lesson.breaking)
    found = api.explore(job.target, races=False, memory=job.options.memory, jobs=1)
    with typing(Stepping.of_witness(Witness.load(found.save(tmp_path / "it.witness")), name)) as say:
        say("next", "next", "end")
        assert symptom(say.stepper.live.result) == symptom(found.witness.execution)
        say("restart")
        while not say.stepper.live.result:
            assert "ahead" not in say("next")
        assert symptom(say.stepper.live.result) == symptom(found.witness.execution)


def test_a_script_learns_of_a_refused_command_from_the_status():
    outcome = run_tjvm("step", *BANK.target, stdin="\ufeffrun\r\n# a comment\r\nthread nobody\r\nend\r\n")
    assert outcome.status == 2
    assert "> run\n" in outcome.stdout and "a data race on Bank.total" in outcome.stdout


def test_a_thread_that_waits_for_a_pipe_lets_another_go_next():
    guest = Guest.of("""\
    import java.nio.*;
    public class Relay {
        public static void main(String[] args) throws Exception {
            var pipe = java.nio.channels.Pipe.open();
            new Thread(() -> {
                try { pipe.sink().write(ByteBuffer.allocate(3)); } catch (java.io.IOException e) { }
            }, "writer").start();
            System.out.println(pipe.source().read(ByteBuffer.allocate(8)));
        }
    }""")
    with typing(stepping(guest)) as say:
        assert "Now writer" in say("run")
        assert "The program has ended" in say("run", "back", "run", "run")
        assert say.stepper.live.output == "3\n"
