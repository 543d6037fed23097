import json
import random

import pytest

from tests.support import Guest, run_hotspot
from tjvm.explore import wire
from tjvm.explore.plain import from_plain, to_plain
from tjvm.launch import LaunchError, Target, parse_target
from tjvm.launch.argfiles import split_argfile

ECHO = Guest.of("""
    public class Echo {
        public static void main(String[] args) {
            System.out.println(System.getProperty("java.class.path"));
            for (String word : args) System.out.println(word.chars().boxed().toList());
        }
    }""")


def options(*words):
    return parse_target(words, needs_main=False)


def test_the_usual_options():
    words = "-Da=1 -Db -Da=x=y -ea -da:p... -ea:p.C -esa -Xmx1G -Xss256k -Xint -verbose -verbose:gc"
    target = options(*words.split())
    assert target.properties == {"a": "x=y", "b": ""}
    assert target.assertions == (("", True), ("p...", False), ("p.C", True))
    assert (target.max_heap, target.stack_size) == (1 << 30, 256 << 10)
    assert target.system_assertions and target.interpret_only
    assert target.verbose == {"class", "gc"}
    assert target.vm_options == tuple(words.split())


def test_a_target_survives_msgpack():
    target = options("-ea", "-verbose:gc", "-Da=\udcff", "-cp", "a:b", "-m", "m/C", "x")
    assert from_plain(Target, wire.unpack(wire.pack(to_plain(target)))) == target


def test_module_options_become_the_properties_that_the_library_reads():
    target = options("--add-opens", "a/b=c", "--add-opens=d/e=f", "-p", "mods", "--module=app/p.Main", "-ea")
    assert target.properties == {
        "jdk.module.addopens.0": "a/b=c",
        "jdk.module.addopens.1": "d/e=f",
        "jdk.module.path": "mods",
        "jdk.module.main": "app",
    }
    assert (target.main, target.launch_mode, target.class_path) == ("app/p.Main", 3, ())
    assert target.arguments == ("-ea",)


def test_tuning_flags_are_accepted():
    words = ("-Xms64m", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=5", "-server", "-Xshare:off", "-Xlog:gc*")
    assert options(*words) == Target(
        "", class_path=(".",), source_path=options().source_path, vm_options=words
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-javaagent:x.jar=y", "-javaagent is not supported"),
        ("-agentlib:jdwp=server=y", "-agentlib is not supported"),
        ("-Xbootclasspath/a:x", "-Xbootclasspath/a is not supported"),
        ("-Xverify:none", "-Xverify:none is not supported"),
        ("-Xmx1.5g", "no valid size"),
        ("-Xmx512", "too small"),
        ("-cp", "-cp needs a value"),
        ("--add-opens -ea", "--add-opens needs a value"),
        ("-Djdk.module.path=x", "reserved"),
        ("--frobnicate", "unknown option --frobnicate"),
        ("-jar", "-jar needs"),
        ("@missing", "argument file missing"),
        ("@/dev/zero", "is over"),
    ],
)
def test_refusals_name_the_cause(words, message):
    with pytest.raises(LaunchError, match=message):
        options(*words.split())


def test_the_command_line_overrides_the_environment(monkeypatch):
    monkeypatch.setenv("CLASSPATH", "x:y")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Da=tool -Db=tool -Dc=tool")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", r"-Db='two \words' -Dc=jdk")
    assert options("-Dc=typed").properties == {"a": "tool", "b": r"two \words", "c": "typed"}
    assert options().class_path == ("x", "y")
    assert options("--class-path=z").class_path == ("z",)


@pytest.mark.parametrize("value", ["Main", "-jar", "-version", "-Da='open", "-javaagent:x"])
def test_a_bad_variable_is_named(monkeypatch, value):
    monkeypatch.setenv("JDK_JAVA_OPTIONS", value)
    with pytest.raises(LaunchError, match="JDK_JAVA_OPTIONS"):
        options()


def test_argfiles_are_read_up_to_the_program(save):
    save("app.jar")
    save("first", "\ufeff-Da='x y' # comment\r\n-jar\r\n")
    save("second", "app.jar @first")
    target = parse_target(["@first", "@second", "@second"])
    assert (target.properties, target.main) == ({"a": "x y"}, "app.jar")
    assert target.arguments == ("@first", "@second")
    assert options("-cp", "@@first").class_path == ("@first",)
    assert options("--disable-@files", "-cp", "@first").class_path == ("@first",)


@pytest.mark.parametrize("echo", [ECHO])
def test_argfiles_split_as_in_java(save, echo):
    pieces = ["a", "n", "t", "é", "@", " ", " ", "\t", "\n", "\r\n", '"', "'", "\\", "\\\\", "#"]
    chance = random.Random(1)
    text = "\nend\n".join("".join(chance.choices(pieces, k=8)) for _ in range(60)) + "\nend\n"
    lines = run_hotspot(
        "-cp", echo.classes, f"@{save('words', 'Echo ' + text).absolute()}"
    ).stdout.splitlines()
    assert split_argfile(text) == ["".join(map(chr, json.loads(line))) for line in lines[1:]]


@pytest.mark.parametrize("echo", [ECHO])
def test_wildcards_expand_as_in_java(save, tmp_path, echo):
    for name in ("lib/a.jar", "lib/b.JAR", "lib/c.zip", "lib/deep/d.jar", "top.jar"):
        save(name)
    path = f"{echo.classes}:lib/*:*:none/*:lib/*.jar"
    expected = run_hotspot("-cp", path, "Echo", cwd=tmp_path).stdout.strip().split(":")
    assert sorted(options("-cp", path).class_path) == sorted(expected)
