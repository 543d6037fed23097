"""What a report says, for each kind of bug."""

import html.parser
import re

import pytest

from tests.support import Guest
from tjvm import api
from tjvm.explore.options import Options
from tjvm.explore.search import Coverage
from tjvm.launch import parse_target

# For each program: the most switches that its schedule may have, and words that the report must have.
EXPECTED = {
    "AccountTransferOrder": (2, ['"main" holds Account#', "synchronized (to) {", "same order"]),
    "PrototypeCacheLock": (2, ["is initialising Invoice", "the monitor of Prototypes.CACHE"]),
    "EmptySliceConstant": (2, ["superclass is initialised before its subclass", "to create an instance"]),
    "HalfBuiltRouteConstant": (2, ["read Routes.ROOT while Routes was only half initialised, and got null"]),
    "EarlyWarmupPoison": (2, ["NoClassDefFoundError", "The first cause", "Storage"]),
    "HitCounterLostUpdate": (2, ["hits were lost", "a lost update", "reads HitCounterLostUpdate.hits = "]),
    "FreeListAba": (9, ["ABA", "compareAndSet"]),  # as the complete search finds it
    "ProgressGauge": (2, ["Data race", "percent", "wrote", "read", "led to no other failure"]),
    "LostReadySignal": (2, ["before this wait began", "nobody is waiting"]),
    "SingleSlotNotify": (8, ["notifyAll()"]),
    "ReportPoolStarvation": (8, ["FutureTask.get", "pool's threads"]),
    "ShelfMoveBackoff": (12, ["Livelock", "repeat for ever"]),
}


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_bug_is_explained_by_a_short_schedule(found, name):
    switches, phrases = EXPECTED[name]
    result = found(name)
    report = words(result.text(width=200))
    assert [phrase for phrase in phrases if phrase not in report] == [], result.report
    assert len(result.witness.execution.schedule.turns) - 1 <= switches, result.report
    assert "AbstractQueuedSynchronizer" not in report  # library frames are folded away
    assert "\x1b" not in report


def test_a_sampled_aba_shrinks_to_seven_switches(target):
    result = api.explore(target("FreeListAba"), strategy="pct", schedules=20_000, timeout=100)
    assert len(result.witness.execution.schedule.turns) - 1 <= 7, result.report


@pytest.mark.parametrize("name", EXPECTED)
def test_the_schedule_fits_the_terminal(found, name):
    lines = [line for line in found(name).text(width=80).splitlines() if "┃" in line]
    assert lines
    assert [line for line in lines if len(line) > 80 and len(line.split()) > 3] == []  # a name is never cut


def test_colour_adds_nothing_but_colour(found):
    result = found("AccountTransferOrder")
    coloured = re.sub(r"\x1b\[[\d;]*m", "", result.text(colour=True))
    assert coloured != result.text(colour=True)
    assert words(coloured) == words(result.report)


@pytest.mark.parametrize(
    ("coverage", "said", "unsaid"),
    [
        (Coverage(1234, 2.0), "1,234 schedules ran in 2.0 s", "every schedule"),
        (Coverage(12, 0.1, exhaustive=True), "every schedule was checked", "not a proof"),
        (Coverage(0, 5.0), "not one schedule came to its end", "Nothing found"),
        (Coverage(5, 1.0, bounded=5), "cut off all of them", "every schedule"),
        (Coverage(5, 1.0, interrupted=True), "interrupted", "every schedule"),
        (Coverage(5, 1.0, refusals=("It needs --allow-network",)), "--allow-network", "every schedule"),
    ],
)
def test_nothing_found_claims_no_more_than_was_searched(coverage, said, unsaid):
    report = words(api.Result(coverage, options=Options()).report)
    assert said in report
    assert unsaid not in report


HOSTILE = r"""
public class Hostile {
    static volatile String text;
    public static void main(String[] args) throws Exception {
        String bait = "<script>{}</script>\u001b[2J\r\u202e\ud800\"'><img src=x>"; // </table><script>
        Object lock = new Object();
        Thread other = new Thread(() -> { synchronized (lock) { text = bait; } }, bait);
        System.out.println(bait);
        text = bait;
        if (args.length > 0) throw new IllegalStateException(bait);
        synchronized (lock) { other.start(); other.join(); }
    }
}
"""


class Tags(html.parser.HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.links, self.anchors = set(), set(), set()
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}
        self.anchors |= {f"#{value}" for name, value in attributes if name == "id"}


@pytest.mark.parametrize("arguments", [[], ["throw"]])
def test_the_programs_strings_stay_text(arguments):
    guest = Guest.of(HOSTILE)
    target = ["-cp", f"{guest.classes}:{guest.source.parent}", guest.name, *arguments]
    result = api.explore(target, schedules=10)
    assert r"<script>{}</script>\x1b[2J" in result.report
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e\ud800]", result.report)
    assert not Tags(result.html()).names & {"script", "img"}
    assert "&lt;/table&gt;" in result.html()
    assert api.Witness.from_bytes(result.witness.to_bytes()).execution == result.witness.execution


def test_the_page_has_lanes_graph_and_source_and_needs_nothing_else(found):
    page = found("AccountTransferOrder").html()
    tags = Tags(page)
    assert {"svg", "th"} <= tags.names
    assert tags.links and tags.links <= tags.anchors
    assert "from.balance -= amount;" in page  # a line that never ran


def test_spinning_inside_the_library_is_left_out():
    guest = Guest.of("""
    public class Absent {
        public static void main(String[] args) {
            var phaser = new java.util.concurrent.Phaser(3);
            new Thread(() -> phaser.arriveAndAwaitAdvance()).start();
            new Thread(() -> phaser.arriveAndAwaitAdvance()).start();
        }
    }""")
    result = api.explore(parse_target(guest.target), schedules=1)
    assert result.verdict == "deadlock"
    assert result.report.count("goes on in") < 8
