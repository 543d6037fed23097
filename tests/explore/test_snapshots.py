"""A restored snapshot behaves as a fresh run does."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Guest
from tjvm.explore.options import Options
from tjvm.explore.schedule import Schedule, Turn
from tjvm.explore.session import Session
from tjvm.launch import parse_target

# It changes, and prints, something of every kind that a restore has to put back.
TRACES = Guest.of("""
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

public class Traces {
    static final AtomicInteger TICKETS = new AtomicInteger();
    static class Late { static final int TICKET = TICKETS.incrementAndGet(); }

    static void work() {
        try {
            int ticket = TICKETS.incrementAndGet();
            String fresh = "made " + ticket;
            System.out.println(fresh.intern() == fresh);
            System.out.println(System.setProperty("ticket", fresh) + " " + Late.TICKET);
            Path file = Path.of("traces.txt");
            Files.writeString(file, fresh, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            System.out.println(Files.readString(file) + System.in.read());
            ByteBuffer direct = ByteBuffer.allocateDirect(8);
            System.out.println(direct.getLong(0) + " " + direct.putLong(0, ticket).position());
            Class<?>[] kind = {ticket == 1 ? Runnable.class : Comparable.class};
            Object proxy = Proxy.newProxyInstance(Traces.class.getClassLoader(), kind, (p, m, a) -> null);
            System.out.println(proxy.getClass().getName() + " " + Thread.currentThread().getId());
            if (ticket == 2) System.gc();
            System.out.println(List.of(new Object().hashCode(), System.nanoTime(), new Random().nextInt()));
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }

    public static void main(String[] args) {
        new Thread(Traces::work).start();
        work();
    }
}""")
TURNS = st.builds(Turn, st.sampled_from(["0", "0.1"]), st.integers(1, 60))
SCHEDULES = st.builds(Schedule, st.lists(TURNS, max_size=8).map(tuple))


def booted():
    return Session(parse_target(TRACES.target), Options(stdin=b"ab"))


def test_a_used_session_runs_a_schedule_as_a_new_one_does():
    with booted() as used:
        used.search("auto", 0, range(15))

        @settings(max_examples=6)
        @given(st.lists(SCHEDULES, max_size=2), SCHEDULES)
        def agrees(earlier, schedule):
            for each in earlier:
                used.run(each)
            schedule = replace(schedule, setup=used.setup)
            with booted() as new:
                execution = new.run(schedule)
            assert execution.output.count("\n") == 12, execution
            assert used.run(schedule) == execution

        agrees()


def test_starting_at_the_second_thread_changes_no_schedule():
    with booted() as steady, booted() as interrupted:
        numbers = range(20, 32)
        for session in (steady, interrupted):
            session.search("auto", 0, range(20))
        steps = [steady.search("auto", 0, range(number, number + 1)).steps for number in numbers]
        for number, expected in zip(numbers, steps, strict=True):
            interrupted.run(Schedule())  # after which a search starts from the very beginning
            assert interrupted.search("auto", 0, range(number, number + 1)).steps == expected
