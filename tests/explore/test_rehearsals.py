"""The library's caches are filled before the snapshot, in a way that no program can notice."""

import pytest

from tests.explore.test_verdicts import session_of
from tests.support import Guest
from tjvm.explore.schedule import Schedule
from tjvm.heap.region import KB
from tjvm.heap.spaces import EDEN

PROGRAM = """
import java.security.MessageDigest;
import java.text.SimpleDateFormat;
import java.util.*;

public class Cached {{
    enum Colour {{ RED }}
    static class Late {{
        static {{ System.out.print("initialised "); }}
        static long count = 2;
        static long twice(long value) {{ return 2 * value; }}
    }}
    public static void main(String[] args) throws Exception {{
        System.out.print("begun ");
        System.out.print({expression});
    }}
}}
"""
USES = {
    'String.format("%,d", 1234)': "1,234",
    'String.format(Locale.ROOT, "%.1f", 0.25)': "0.3",
    'new SimpleDateFormat("MMM", Locale.US).format(new Date(1L << 32))': "Feb",
    'MessageDigest.getInstance("MD5").getDigestLength()': "16",
    'Colour.valueOf("RED")': "RED",
    'Late.class.getDeclaredMethod("twice", long.class).invoke(null, 3)': "initialised 6",
    'Late.class.getDeclaredField("count").get(null)': "initialised 2",
}


@pytest.mark.parametrize("expression", USES)
def test_a_warm_schedule_builds_no_cache(expression):
    with session_of(Guest.of(PROGRAM.format(expression=expression))) as session:
        session.search("random", 0, range(6))
        classes = session.runner.rig.chores.snapshot_top
        assert session.run(Schedule()).output == f"begun {USES[expression]}"
        assert session.vm.heap.state.eden_top - EDEN.start < 20 * KB
        assert session.vm.classes.state.metadata_top == classes


def test_the_default_locale_and_zone_may_still_be_set():
    use = """new SimpleDateFormat("H", Locale.US).format(new Date(0)) + String.format(" %.1f", 0.5)"""
    settings = """System.setProperty("user.timezone", "Asia/Tokyo"); Locale.setDefault(Locale.GERMANY);"""
    early = """TimeZone.getTimeZone("UTC"); String.format("%d", 1);"""
    source = PROGRAM.format(expression=use).replace('System.out.print("begun ");', early + settings)
    with session_of(Guest.of(source)) as session:
        cold = session.run(Schedule()).output
        session.search("random", 0, range(6))
        assert session.run(Schedule()).output == cold
        assert cold.startswith("9 0")
