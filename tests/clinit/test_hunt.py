"""`tjvm clinit` on small libraries, each with a known fault or a known lack of one."""

import json
import subprocess
import zipfile

import pytest

from tests.support import jdk, run_tjvm

LIBRARY = {
    # A constant of a public subclass.
    "sub/Shape": "public class Shape { public static final Shape UNIT = new Square(); }",
    "sub/Square": "public class Square extends Shape { }",
    # The same, but nothing outside reaches the subclass without passing the parent.
    "safe/Order": "public class Order { public static final Order NATURAL = new Natural();"
    " public static Order fresh() { return Orders.make(); } }",
    "safe/Natural": "class Natural extends Order { }",
    "safe/Orders": "class Orders { static Order make() { return new Natural(); } }",
    # And with a way round the parent.
    "leak/Base": "public class Base { public static final Base NONE = new Empty(); }",
    "leak/Empty": "class Empty extends Base { }",
    "leak/Factory": "public class Factory { public static Base empty() { return new Empty(); } }",
    # A value that is copied too early, deep in an object.
    "early/Names": "public class Names { public static final Route HOME = Route.ROOT;"
    ' public static String root = "/"; }',
    "early/Route": "public class Route { public static final Route ROOT = new Route(Names.root);"
    " final String text; Route(String text) { this.text = text; } }",
    # A cycle whose only differences come from the clock and from identity hashes.
    "noisy/Left": "public class Left { public static long born = System.nanoTime(); static { Right.touch(); }"
    " public static void touch() { } }",
    "noisy/Right": "public class Right { public static int hash = new Object().hashCode();"
    " static { Left.touch(); }"
    " public static void touch() { } }",
    # An initialiser that takes a lock, which a method holds while it needs the class.
    "lock/Registry": "public class Registry { public static synchronized void add() { }"
    " public static synchronized int scan() { return Plugin.version; } }",
    "lock/Plugin": "public class Plugin { public static int version = 1; static { Registry.add(); } }",
    # The same through a singleton's monitor, an explicit lock, a map's own lock, a constructor and a class.
    "single/Hub": "public enum Hub { ONE; public synchronized void add() { }"
    " public synchronized int scan() { return Spoke.version; } }",
    "single/Spoke": "public class Spoke { public static int version = 1; static { Hub.ONE.add(); } }",
    "explicit/Hub": "public class Hub { static final Hub ONE = new Hub();"
    " public static Hub get() { return ONE; }"
    " final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();"
    " void add() { lock.lock(); lock.unlock(); }"
    " public void scan() { lock.lock(); Spoke.version++; lock.unlock(); } }",
    "explicit/Spoke": "public class Spoke { public static int version; static { Hub.ONE.add(); } }",
    "map/Hub": "public class Hub { static final java.util.Map<String, Object> ALL ="
    " new java.util.concurrent.ConcurrentHashMap<>();"
    ' public static Object get() { return ALL.computeIfAbsent("a", key -> new Spoke()); } }',
    "map/Spoke": 'public class Spoke { static { Hub.ALL.put("a", ""); } }',
    "made/Hub": "public class Hub { public Hub() { synchronized (Hub.class) { Spoke.version++; } } }",
    "made/Spoke": "public class Spoke { public static int version; static { synchronized (Hub.class) { } } }",
    "given/Hub": "public class Hub { static synchronized void add() { } public static synchronized void"
    " load(Class<?> type) throws Exception { Class.forName(type.getName()); } }",
    "given/Spoke": "public class Spoke { static { Hub.add(); } }",
    # The monitors of two instances are two locks.
    "apart/Hub": "public class Hub { public synchronized void add() { }"
    " public synchronized int scan() { return Spoke.version; } }",
    "apart/Spoke": "public class Spoke { public static int version = 1; static { new Hub().add(); } }",
    # A subclass whose name is worked out as the initialiser runs.
    "named/Port": "public class Port { static { try { Class.forName(Port.class.getName() + 2); }"
    " catch (ClassNotFoundException e) { } } }",
    "named/Port2": "public class Port2 extends Port { }",
    # An initialiser that waits for a lambda of its own class.
    "join/Table": "public class Table { public static int size; static { Thread t = new Thread(() -> size++);"
    " t.start(); try { t.join(); } catch (InterruptedException e) { } } }",
    # A cycle that needs a class which is not there, and one that would delete a file.
    "gone/Missing": "public class Missing { }",
    "gone/Needy": "public class Needy { public static Object a = new Missing(), b = new Child(); }",
    "gone/Child": "public class Child extends Needy { }",
    "rude/Wiper": 'public class Wiper { public static Object a = new java.io.File("library.jar").delete(),'
    " b = new Kid(); }",
    "rude/Kid": "class Kid extends Wiper { }",
}
EXPECTED = {
    ("clinit-deadlock", "sub.Shape", "sub.Square"),
    ("clinit-deadlock", "leak.Base", "leak.Empty"),
    ("clinit-deadlock", "early.Names", "early.Route"),
    ("order-dependent", "early.Names", "early.Route"),
    ("clinit-deadlock", "noisy.Left", "noisy.Right"),
    ("clinit-deadlock", "lock.Plugin"),
    *(("clinit-deadlock", f"{each}.Spoke") for each in ("single", "explicit", "map", "made", "given")),
    ("clinit-deadlock", "named.Port", "named.Port2"),
    ("clinit-deadlock", "join.Table"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("library")
    for name, text in LIBRARY.items():
        (top / name).parent.mkdir(exist_ok=True)
        (top / f"{name}.java").write_text(f"package {name.partition('/')[0]}; {text}")
    subprocess.run([jdk() / "javac", "-g", *top.glob("*/*.java")], check=True)
    (top / "gone/Missing.class").unlink()
    with zipfile.ZipFile(top / "library.jar", "w") as jar:
        for file in top.glob("*/*.class"):
            jar.write(file, file.relative_to(top))
    return top


@pytest.fixture(scope="module")
def result(folder):
    outcome = run_tjvm("clinit", "--json", "library.jar", cwd=folder)
    assert outcome.status == 1, outcome.stderr
    return json.loads(outcome.stdout)


def test_it_finds_the_faults_and_nothing_else(result):
    assert {(each["kind"], *each["classes"]) for each in result["findings"]} == EXPECTED


def test_every_finding_replays_elsewhere(result):
    for finding in result["findings"]:
        replayed = json.loads(run_tjvm("replay", "--json", finding["witness"]).stdout)
        assert replayed["verdict"] == (
            "exception" if finding["kind"] == "order-dependent" else "clinit-deadlock"
        )
        assert "Advice:" in finding["report"]


def test_a_missing_dependency_is_listed_apart(result):
    assert "gone.Missing" in {each["class"]: each["reason"] for each in result["untried"]}["gone.Needy"]


def test_initialisers_change_no_file(result, folder):
    assert (folder / "library.jar").exists()


def test_a_baseline_lets_only_new_findings_fail(folder):
    assert (
        run_tjvm("clinit", "--baseline", "known.json", "--update-baseline", "library.jar", cwd=folder).status
        == 0
    )
    baseline = json.loads((folder / "known.json").read_text())
    assert {(each["kind"], *each["classes"]) for each in baseline["findings"]} == EXPECTED

    kept = [each for each in baseline["findings"] if "sub.Shape" not in each["classes"]]
    version_1 = {"format": "tjvm baseline", "version": 1, "findings": kept}
    (folder / "known.json").write_text("\ufeff" + json.dumps(version_1))
    outcome = run_tjvm("clinit", "--baseline", "known.json", "library.jar", cwd=folder)
    assert outcome.status == 1
    assert "1. clinit-deadlock: sub.Shape, sub.Square" in outcome.stdout
    assert f"1 new finding, and {len(kept)} in the baseline" in outcome.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["sub/Shape.java"], "as a jar"),
        (["--baseline", "sub/Shape.java", "library.jar"], "not a tjvm baseline"),
        (["--baseline", "sub/Shape.java", "--update-baseline", "library.jar"], "not a tjvm baseline"),
        (["--baseline", "absent.json", "library.jar"], "--update-baseline"),
    ],
)
def test_bad_input_names_its_cause(folder, words, cause):
    outcome = run_tjvm("clinit", *words, cwd=folder)
    assert outcome.status == 2
    assert cause in outcome.stderr
