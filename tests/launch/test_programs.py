import os
import zipfile
from pathlib import Path

import pytest

from tests.support import jdk, run_hotspot
from tjvm.launch import LaunchError, parse_target
from tjvm.launch.javac import Javac, find_javac
from tjvm.launch.source_file import SourceFile

MAIN = "package app; public class Main { public static void main(String[] a) { System.out.print(%s); } }"


@pytest.fixture(autouse=True)
def _with_jdk_25(monkeypatch, empty_cache):
    monkeypatch.setenv("JAVA_HOME", str(jdk().parent))


@pytest.fixture(scope="module")
def main_class(tmp_path_factory):
    folder = tmp_path_factory.mktemp("main")
    (folder / "Main.java").write_text(MAIN % 1)
    assert Javac(jdk() / "javac", "").run([str(folder / "Main.java")]) == (True, "")
    return (folder / "Main.class").read_bytes()


@pytest.fixture
def compilations(monkeypatch):
    calls, run = [], Javac.run
    monkeypatch.setattr(Javac, "run", lambda javac, words: calls.append(words) or run(javac, words))
    return calls


def output_of(*words):
    """What the target prints, with HotSpot standing in for the VM."""
    target = parse_target(words)
    outcome = run_hotspot("-cp", os.pathsep.join(target.class_path), target.main, cwd=".")
    assert outcome.status == 0, outcome.stderr
    return outcome.stdout


@pytest.mark.parametrize(
    ("folder", "words", "root"),
    [
        (".", "-cp out app.Main", "out"),
        (".", "-cp out app/Main", "out"),
        (".", "-cp out app.Main.class", "out"),
        (".", "out/app/Main", "out"),
        (".", "./out/app/Main.class", "out"),
        ("out", "app.Main", "."),
        ("out", "app/Main", "."),
        ("out/app", "Main", ".."),
        ("out/app", "Main.class", ".."),
    ],
)
def test_a_class_by_name_or_by_path(save, main_class, folder, words, root):
    save("out/app/Main.class", main_class)
    os.chdir(folder)
    target = parse_target([*words.split(), "-x"])
    assert (target.main, target.class_path, target.arguments) == ("app.Main", (root,), ("-x",))


def test_a_stray_class_file_does_not_hide_the_class_path(save):
    save("Main.class", "junk")
    with zipfile.ZipFile("app.jar", "w") as jar:
        jar.writestr("Main.class", "")
    assert parse_target(["-cp", "app.jar", "Main"]).class_path == ("app.jar",)


@pytest.mark.parametrize("words", ["-jar app.jar x", "app.jar x", "-cp ignored -jar -Xint app.jar x"])
def test_a_jar(save, words):
    save("app.jar")
    target = parse_target(words.split())
    assert (target.main, target.is_jar, target.class_path) == ("app.jar", True, ("app.jar",))
    assert target.arguments == ("x",)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "nothing to run"),
        ("Nope", "cannot find the main class Nope"),
        ("Source", "name Source.java"),
        ("-cp a;b Nope", "not ';'"),
        ("Nope.java", "cannot read Nope.java"),
        ("-jar nope.jar", "no such file"),
        ("-cp a.jar b.jar Main", "quote wildcards"),
        ("Junk.class", "Junk.class is not a valid class file"),
        ("Moved.class", "must end in app/Main.class"),
        ("Wide.java", "UTF-16"),
    ],
)
def test_mistakes_get_one_line(save, main_class, words, message):
    save("Source.java")
    save("Junk.class", main_class[:40])
    save("Moved.class", main_class)
    save("Wide.java", "class Wide {}".encode("utf-16"))
    with pytest.raises(LaunchError, match=message) as raised:
        parse_target(words.split())
    assert "\n" not in str(raised.value)


def test_a_maven_project_s_sources_are_found(save, main_class):
    save("p/target/classes/app/Main.class", main_class)
    sources = save("p/src/main/java/app/Main.java").parent.parent.absolute()
    assert str(sources) in parse_target(["-cp", "p/target/classes", "app.Main"]).source_path


def test_sources_are_compiled_again_only_when_one_that_counts_changes(save, compilations):
    main = str(save("我的 code/app/Main.java", MAIN % "util.Limits.MOST"))
    limits = "package util;\r\npublic class Limits { public static final int MOST = %d; }"
    save("我的 code/util/Limits.java", limits % 1)
    save("我的 code/app/Unused.java", "does not compile")
    assert output_of(main) == "1"
    save("我的 code/app/Unused.java", "still does not")
    assert parse_target([main]).source_path[0] == os.path.abspath("我的 code")
    assert len(compilations) == 1
    save("我的 code/util/Limits.java", limits % 2)
    assert [output_of(main), output_of(main)] == ["2", "2"]
    assert len(compilations) == 2


def test_a_constant_from_the_class_path_is_not_kept_stale(save):
    save("app/Main.java", MAIN % "lib.Limits.MOST")
    for value in (1, 2):
        save("other/Limits.java", f"package lib; public interface Limits {{ int MOST = {value}; }}")
        find_javac().run(["-d", "classes", "other/Limits.java"])
        assert output_of("-cp", "classes", "app/Main.java") == str(value)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("Main (1).java", "\ufeff" + MAIN % '"é"', []),
        ("my-script", '#!/bin/tjvm\nrecord R() {}\nvoid main() { IO.print("é"); }', ["--source", "25"]),
        ("Two.JAVA", 'class One {} class Two { void main() { System.out.print("é"); } }', []),
    ],
)
def test_sources_as_people_save_them(save, name, content, words):
    save(name, content)
    assert output_of(*words, name) == "é"


def test_the_compiler_s_errors_name_the_user_s_file(save):
    save("copy.java", MAIN % "missing")
    with pytest.raises(LaunchError, match="does not compile") as raised:
        parse_target(["copy.java"])
    assert raised.value.details.startswith("copy.java:1: error: cannot find symbol")


def test_only_code_at_the_top_level_declares_types():
    text = '''/* package no; */ package a . b; // class No
        @Note(value = {String.class}, text = "class No {") class First { char c = '{'; public class No {} }
        public sealed interface Second { String S = """
            } \\""" class No"""; }'''
    source = SourceFile.read(Path("/x/a/b/Second.java"), text.encode())
    assert (source.package, source.types, source.stand_in) == ("a.b", ("First", "Second"), None)
    assert source.root == Path("/x")


@pytest.mark.parametrize(
    ("beside", "best"),
    [([], "1.8.0"), (["21.0.1", "17"], "21.0.1"), (["26", "25", "21"], "25"), (["26"], "26")],
)
def test_the_best_installed_compiler_is_chosen(save, monkeypatch, beside, best):
    for version in ["1.8.0", *beside]:
        save(f"jvm/{version}/release", f'JAVA_VERSION="{version}"\n')
        save(f"jvm/{version}/bin/javac").chmod(0o755)
    monkeypatch.delenv("JAVA_HOME")
    monkeypatch.setenv("PATH", os.path.abspath("jvm/1.8.0/bin"))
    assert find_javac().version == best


def test_without_a_compiler_it_says_what_to_install(save, monkeypatch):
    monkeypatch.delenv("JAVA_HOME")
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(LaunchError, match="install a JDK"):
        parse_target([str(save("Main.java", MAIN % 1))])
