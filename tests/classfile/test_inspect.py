import zipfile

import pytest
from click.testing import CliRunner

from tjvm.classfile.assembler import assemble
from tjvm.cli.group import tjvm

BASE = assemble("class shop/Base\nfield flag Z")
ITEM = assemble(r"""
class shop/Item extends shop/Base
field price J
field static count I
method static label()Ljava/lang/String;
    ldc "\x1b[2J\ud800"
    areturn
""")


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("shop.jar", "w") as jar:
        jar.writestr("shop/Base.class", BASE)
        jar.writestr("shop/Item.class", ITEM)
        jar.extractall("out")


def inspect(*words):
    return CliRunner().invoke(tjvm, ["inspect", *words])


@pytest.mark.parametrize("words", [["out/shop/Item.class"], ["-cp", "shop.jar", "shop.Item"]])
def test_structure_code_and_layout(words):
    shown = " ".join(inspect(*words).stdout.split())
    assert "magic 0xCAFEBABE version 49.0 (Java 5)" in shown
    assert r'"\u001b[2J\ud800" 2: areturn' in shown
    assert "12 1 boolean Base.flag 13 3 (padding) 16 8 long Item.price 24 bytes in all" in shown


def test_only_shows_one_part_of_a_library_class():
    shown = inspect("--only", "layout", "java.lang.Integer").stdout
    assert "int Integer.value" in shown
    assert "Constant pool" not in shown


def test_a_missing_superclass_costs_only_the_layout(tmp_path):
    (tmp_path / "out/shop/Base.class").unlink()
    result = inspect("out/shop/Item.class")
    assert result.exit_code == 0
    assert "unknown: the superclass shop.Base is not on the class path" in result.stdout


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (["cut.class"], "Truncated class file"),
        (["absent.class"], "No such file"),
        (["Absent"], "cannot find the class Absent"),
        (["-cp", "cut.class", "A"], "cannot read the jar"),
        (["shop.jar"], "tjvm inspect -cp shop.jar CLASS"),
        ([], "nothing to inspect"),
    ],
)
def test_bad_input_is_explained(tmp_path, words, problem):
    (tmp_path / "cut.class").write_bytes(ITEM[:-5])
    result = inspect(*words)
    assert result.exit_code == 2
    assert problem in result.stderr
