import hashlib

import pytest

from tjvm.cache import Pigeonholes
from tjvm.classfile import verdicts, verifier
from tjvm.classfile.assembler import assemble
from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.parser import parse

CALLER = parse(
    assemble("""
    class A
    method static f(LB;)LC;
        aload_0
        invokevirtual B.get()LD;
        areturn
    """)
)


def forget_in_memory():
    verdicts._store.cache_clear()
    verdicts._entry_at.cache_clear()


@pytest.fixture(autouse=True)
def fresh(empty_cache):
    forget_in_memory()
    yield
    forget_in_memory()


def test_a_later_run_gets_the_questions_without_reading_the_code(monkeypatch):
    first = verdicts.examine(CALLER, ["A", "java/lang/Object"], True)
    forget_in_memory()
    monkeypatch.delattr(verifier, "examine")
    assert verdicts.examine(CALLER, ["A", "java/lang/Object"], True) == first
    assert list(first.questions) == [("D", "C")]


def test_other_superclasses_raise_other_questions():
    verdicts.examine(CALLER, ["A", "java/lang/Object"], True)
    assert ("LB;", "B", "get", "()LD;") in verdicts.examine(CALLER, ["A", "B"], True).questions


def test_a_failure_is_not_taken_for_a_pass():
    twins = parse(assemble("class A\nfield x I\nfield x I"))
    for _ in range(2):
        with pytest.raises(ClassFormatError, match="Duplicate field"):
            verdicts.check_format(twins)


def test_crowded_or_damaged_pigeonholes_never_give_another_entry(empty_cache, monkeypatch):
    monkeypatch.setattr(Pigeonholes, "COUNT", 8)
    holes, digests = Pigeonholes("test"), [hashlib.sha256(bytes([n])).digest() for n in range(50)]
    for digest in digests:
        holes.put(digest, digest[::-1])
    kept = [digest for digest in digests if holes.get(digest)]
    assert [holes.get(digest) for digest in kept] == [digest[::-1] for digest in kept]
    assert len(kept) == 8
    for file in (empty_cache / "test").iterdir():
        file.write_bytes(file.read_bytes()[:-1] + b"?")
    assert not any(map(holes.get, digests))
