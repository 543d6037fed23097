"""What `tjvm run` says of damaged and absurd programs."""

import sys
import zipfile

import pytest

from tests.support import Guest, execute, run_tjvm
from tjvm.classfile.assembler import assemble

MAIN = "method public static main([Ljava/lang/String;)V\n"
GOOD = assemble(f"class Main\n{MAIN}return")


def refusal(*words):
    outcome = run_tjvm("run", *words)
    assert outcome.status == 1
    assert "Traceback" not in outcome.stderr
    return outcome.stderr


def folder_of(tmp_path, classes):
    for name, data in classes.items():
        (tmp_path / f"{name}.class").write_bytes(data)
    return tmp_path


def chain(length):
    classes = {f"C{n}": assemble(f"class C{n} extends C{n - 1}") for n in range(1, length)}
    return classes | {"C0": assemble("class C0")}


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (GOOD[:-3], "Truncated class file"),
        (b"<html>Not found</html>", "Incompatible magic value"),
        (assemble("class Main version 70"), "more recent version of the Java Runtime"),
        (assemble(f"class Main\n{MAIN}iconst_0\nathrow"), "Main.main([Ljava/lang/String;)V @1: athrow"),
    ],
    ids=["truncated", "no class", "too new", "unsound"],
)
def test_a_bad_main_class(tmp_path, data, problem):
    assert problem in refusal("-cp", folder_of(tmp_path, {"Main": data}), "Main")


def test_an_attribute_that_is_newer_than_its_file_is_ignored(tmp_path):
    guest = Guest.of(
        """public class Old {
            java.util.List<String> names;
            public static void main(String[] a) {
                System.out.print(new Old().getClass().getDeclaredFields()[0].getGenericType()); } }"""
    )
    data = (guest.classes / "Old.class").read_bytes()
    folder = folder_of(tmp_path, {"Old": data[:6] + (48).to_bytes(2) + data[8:]})
    assert run_tjvm("run", "-cp", folder, "Old").stdout == "interface java.util.List"


def test_superclasses_nested_too_deeply_to_load(tmp_path):
    classes = chain(600) | {"Main": assemble(f"class Main\n{MAIN}ldc class C599\nreturn")}
    assert "StackOverflowError" in refusal("-cp", folder_of(tmp_path, classes), "Main")


def test_too_many_superclasses(tmp_path):
    loads = "".join(f"ldc class C{n}\npop\n" for n in range(0, 1101, 100))
    classes = chain(1101) | {"Main": assemble(f"class Main\n{MAIN}{loads}return")}
    assert "more than 1000 superclasses" in refusal("-cp", folder_of(tmp_path, classes), "Main")


def jar_of(tmp_path, data, manifest="Main-Class: Main\n"):
    with zipfile.ZipFile(tmp_path / "app.jar", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as jar:
        jar.writestr("META-INF/MANIFEST.MF", manifest)
        jar.writestr("Main.class", data)
    return tmp_path / "app.jar"


@pytest.mark.parametrize(
    ("manifest", "problem"),
    [
        ("Main-Class: Main", "does not end with a newline, so its last line is ignored: Main-Class: Main"),
        ("Main-Class: Ma\r\n in", "its last line is ignored: Main-Class: Main"),
        ("Main-Class:Main\n", "app.jar: invalid header field (line 1)"),
    ],
)
def test_a_bad_manifest(tmp_path, manifest, problem):
    assert problem in refusal("-jar", jar_of(tmp_path, GOOD, manifest))


def test_a_class_path_that_the_manifest_loses(tmp_path):
    outcome = run_tjvm("run", "-jar", jar_of(tmp_path, GOOD, "Main-Class: Main\nClass-Path: lib.jar"))
    assert outcome.status == 0
    assert "its last line is ignored: Class-Path: lib.jar" in outcome.stderr


def test_a_truncated_jar(tmp_path):
    jar = jar_of(tmp_path, GOOD)
    jar.write_bytes(jar.read_bytes()[:-30])
    for words in ("-jar", jar), ("-cp", jar, "Main"):
        assert "app.jar: java.util.zip.ZipException: zip END header not found" in refusal(*words)


def test_a_patch_that_would_be_ignored(tmp_path):
    assert "not supported for java.base" in refusal(
        f"--patch-module=java.base={tmp_path}", "-jar", jar_of(tmp_path, GOOD)
    )


@pytest.mark.parametrize("limit", ["-v 8000000", "-f 1000000"])
def test_a_limit_that_leaves_no_room_for_the_region(tmp_path, limit):
    command = [sys.executable, "-m", "tjvm", "run", jar_of(tmp_path, GOOD)]
    outcome = execute(["sh", "-c", f'ulimit {limit}; "$@"', "sh", *command])
    assert outcome.status == 1
    assert outcome.stderr.startswith("tjvm: cannot reserve")


def test_a_zip_bomb(tmp_path):
    assert "limit of 64 MiB" in refusal("-jar", jar_of(tmp_path, GOOD + bytes(65 << 20)))
