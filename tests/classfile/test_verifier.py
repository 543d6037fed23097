import pytest

from scripts.mutation.mutants import SUBROUTINES
from scripts.mutation.offline import LIBRARY, check
from tjvm.classfile.assembler import assemble
from tjvm.classfile.errors import VerifyError
from tjvm.classfile.parser import parse


def method(signature, body, version=49):
    return parse(assemble(f"class A version {version}\nmethod {signature}\n" + body.replace(", ", "\n")))


def test_all_of_java_base_is_accepted():
    paths = [path for path in LIBRARY.names() if path.startswith("/java.base/") and path.endswith(".class")]
    paths.remove("/java.base/module-info.class")
    assert len(paths) > 7000
    for path in paths:
        check(parse(LIBRARY.find(path)))


def test_nested_subroutines_keep_each_callers_locals():
    check(parse(assemble(SUBROUTINES)))


def test_the_error_names_class_method_offset_and_types():
    with pytest.raises(VerifyError) as raised:
        check(method("static f()I", "fconst_0, iconst_0, iadd, ireturn", 52))
    assert "A.f()I @2: iadd" in str(raised.value)
    assert "Type float is not assignable to integer" in str(raised.value)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("jsr s, return, s:, astore_0, jsr s, ret 0", "Recursive call"),
        ("jsr s, ret 0, s:, astore_0, ret 0", "Illegal return from subroutine"),
        ("jsr s, return, s:, astore_0, aload_0, pop, ret 0", "Bad local variable type"),
        (
            "aconst_null, astore_1, jsr s, aload_1, athrow, s:, astore_0, iconst_0, istore_1, ret 0",
            "Bad local",
        ),
        ("lconst_0, lstore_0, iconst_0, istore_1, lload_0, return", "Bad local variable type"),
        ("lconst_0, swap, return", "Bad type on operand stack"),
        ("top:, iconst_0, goto top", "Inconsistent stack height"),
        ("aconst_null, iconst_0, ifeq end, pop, iconst_0, end:, return", "Mismatched stack types"),
        ("new A, dup, dup, invokespecial A.<init>()V, invokespecial A.<init>()V, return", "invoking <init>"),
        ("new A, invokespecial java/lang/Object.<init>()V, return", "wrong <init>"),
        ('ldc "", invokevirtual java/lang/Object.clone()Ljava/lang/Object;, return', "protected"),
        ("iconst_1, newarray int, iconst_0, laload, return", "in laload"),
        ("nop", "Falling off the end"),
    ],
)
def test_unsound_old_code_is_refused(body, problem):
    with pytest.raises(VerifyError, match=problem):
        check(method("static f()V", body))


@pytest.mark.parametrize(
    ("result", "loaded"),
    [
        ("Ljava/lang/Object;", set()),
        ("Ljava/lang/Integer;", set()),
        ("Ljava/lang/Runnable;", {"java/lang/Runnable"}),
        ("Ljava/lang/Number;", {"java/lang/Number", "java/lang/Integer"}),
    ],
)
def test_only_classes_that_decide_something_are_loaded(result, loaded):
    assert check(method(f"static f(Ljava/lang/Integer;LAbsent;){result}", "aload_0, areturn", 52)) == loaded


def test_a_class_built_to_be_slow_is_refused_by_a_limit():
    data = assemble("class A version 52\n" + "".join(f"method static f{n}()V\nreturn\n" for n in range(2000)))
    with pytest.raises(VerifyError, match="too complex"):
        check(parse(data.replace(b"\0\1\0\0\0\0\0\1\xb1", b"\0\1\xff\xff\0\0\0\1\xb1")))
