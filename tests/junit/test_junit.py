"""`tjvm explore --junit`, with Debian's JUnit jars."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import jdk, run_tjvm

JARS = [
    Path(os.environ.get("JUNIT_JARS", "/usr/share/java"), f"{name}.jar")
    for name in (
        *("junit4", "hamcrest", "opentest4j", "apiguardian-api", "univocity-parsers"),
        *("junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params"),
        *("junit-platform-commons", "junit-platform-engine", "junit-platform-launcher"),
    )
]
pytestmark = pytest.mark.skipif(not all(map(Path.exists, JARS)), reason="needs Debian's junit4 and junit5")

COMMON = """
    static int runs;
    final java.util.concurrent.atomic.AtomicInteger count = new java.util.concurrent.atomic.AtomicInteger();
    int twice(Runnable work) throws Exception {
        Thread other = new Thread(work); other.start(); work.run(); other.join(); return count.get();
    }
    int lossy() throws Exception { return twice(() -> count.set(count.get() + 1)); }
    int exact() throws Exception { return twice(count::incrementAndGet); }"""
SOURCES = {
    "FiveTest": f"""import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;
    class FiveTest {{ {COMMON}
        @BeforeAll static void once() {{ runs += 10; }}
        @BeforeEach void each() {{ runs++; }}
        @Test void racy() throws Exception {{ assertEquals(2, lossy()); }}
        @Test void sound() throws Exception {{ assertEquals(2, exact()); assertEquals(11, runs); }}
        @Test void unmet() {{ Assumptions.assumeTrue(false); fail(); }}
        @Test @Disabled void off() {{ fail(); }}
        @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = 2)
        void racyWith(int expected) throws Exception {{ assertEquals(expected, lossy()); }}
        @Nested class Inner {{
            @Test void soundInside() throws Exception {{ assertEquals(2, exact()); assertEquals(11, runs); }}
        }}
    }}""",
    "FourTest": f"""import org.junit.*; import static org.junit.Assert.*;
    public class FourTest {{ {COMMON}
        @After public void after() {{ assertTrue(runs <= 1); }}
        @Test public void racy() throws Exception {{ assertEquals(2, lossy()); }}
        @Test(timeout = 100) public void sound() throws Exception {{ runs++; assertEquals(2, exact()); }}
        @Test(expected = IllegalStateException.class) public void throwing() throws Exception {{
            exact(); throw new IllegalStateException(); }}
        @Test(expected = IllegalStateException.class) public void racyThrowing() throws Exception {{
            if (lossy() == 2) throw new IllegalStateException(); }}
    }}""",
}


@pytest.fixture(scope="module")
def class_path(tmp_path_factory):
    top = tmp_path_factory.mktemp("junit")
    for name, text in SOURCES.items():
        (top / f"{name}.java").write_text(f"package shop; {text}")
    path = os.pathsep.join(map(str, [top, *JARS]))
    subprocess.run(
        [jdk() / "javac", "-g", "-nowarn", "-cp", path, "-d", top, *top.glob("*.java")], check=True
    )
    return path


@pytest.mark.parametrize(
    ("name", "tests"),
    [("FiveTest", "racy racyWith sound soundInside unmet"), ("FourTest", "racy racyThrowing sound throwing")],
)
def test_the_racy_tests_fail_and_the_others_pass(class_path, tmp_path, name, tests):
    words = ["--json", "--schedules", "40", "--junit-xml", "out.xml", "--junit", f"shop.{name}"]
    outcome = run_tjvm("explore", *words, "-cp", class_path, cwd=tmp_path)
    assert outcome.status == 1, outcome.stderr
    results = {each["test"].partition("#")[2]: each for each in json.loads(outcome.stdout)["tests"]}
    racy = {test for test in tests.split() if test.startswith("racy")}
    assert {test: each["verdict"] for test, each in results.items()} == {
        test: "exception" if test in racy else "ok" for test in tests.split()
    }
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert {case.get("name") for case in cases if case.find("failure") is not None} == racy
    for test in racy:
        assert run_tjvm("replay", tmp_path / results[test]["witness"]).status == 1


def test_an_unknown_test_is_told_the_known_ones(class_path):
    outcome = run_tjvm("explore", "--junit", "shop.FourTest#typo", "-cp", class_path)
    assert outcome.status == 2
    assert "racyThrowing" in outcome.stderr
