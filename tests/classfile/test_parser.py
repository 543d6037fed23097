import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.mutation.offline import LIBRARY, library_class
from tjvm.classfile import modified_utf8
from tjvm.classfile.assembler import assemble
from tjvm.classfile.bytecode import instructions
from tjvm.classfile.checks import check_format
from tjvm.classfile.descriptors import argument_slots, java_name, split_method
from tjvm.classfile.errors import ClassFileError, ClassFormatError, UnsupportedClassVersionError
from tjvm.classfile.parser import LARGEST_FILE, parse

OPTIONAL = library_class("java/util/Optional").data


def test_the_image_finds_what_it_lists_and_nothing_else():
    names = list(LIBRARY.names())
    assert "/java.base/java/lang/Object.class" in names
    assert all(LIBRARY.locate(name) for name in names[::50])
    assert not any(LIBRARY.locate(name + "x") for name in names[::50])


def test_a_package_belongs_to_the_module_that_has_its_classes():
    modules = [LIBRARY.module_of(package) for package in ("java/lang", "java/sql", "java", "absent", "")]
    assert modules == ["java.base", "java.sql", None, None, None]


def test_class_attributes():
    entry = library_class("java/util/Map$Entry")
    assert entry.nest_host == "java/util/Map"
    assert ("java/util/Map$Entry", "java/util/Map", "Entry", 0x609) in entry.inner_classes
    assert "java/lang/String" in library_class("java/lang/constant/ConstantDesc").permitted_subclasses
    record = library_class("jdk/net/UnixDomainPrincipal")
    assert [component.name for component in record.record_components] == ["user", "group"]
    assert (entry.record_components, entry.permitted_subclasses, entry.enclosing_method) == (None, None, None)


def test_members():
    long = library_class("java/lang/Long")
    index = next(field for field in long.fields if field.name == "MIN_VALUE").constant_index
    assert (long.pool.number(index), long.pool.bits(index)) == (-(1 << 63), 1 << 63)
    constructor = next(method for method in long.methods if method.exceptions and method.name == "<init>")
    assert constructor.exceptions == ["java/lang/NumberFormatException"]
    assert constructor.annotation_types == {"Ljava/lang/Deprecated;"}


def test_descriptors():
    assert split_method("(I[JLa)b;D)[La;") == (("I", "[J", "La)b;", "D"), "[La;")
    assert argument_slots("(I[JLa;DJ)V") == 7
    assert [java_name("[[I"), java_name("Ljava/lang/String;")] == ["int[][]", "java.lang.String"]


def test_assembled_code_decodes_to_what_was_written():
    code = (
        parse(assemble("class A\nmethod static f()V\ntop:\nbipush -3\niinc 4 -1\nifeq top")).methods[0].code
    )
    assert list(map(repr, instructions(code.bytecode))) == ["0: bipush -3", "2: iinc 4 -1", "5: ifeq 0"]
    assert code.max_locals == 5


@given(st.lists(st.integers(0, 0xFFFF)))
def test_any_java_string_survives_modified_utf8(units):
    text = b"".join(unit.to_bytes(2, "little") for unit in units).decode("utf-16-le", "surrogatepass")
    encoded = modified_utf8.encode(text)
    assert modified_utf8.decode(encoded) == text
    assert all(0 < byte < 0xF0 for byte in encoded)


def test_every_truncation_is_refused():
    for size in range(len(OPTIONAL)):
        with pytest.raises(ClassFormatError):
            parse(OPTIONAL[:size])


@given(st.dictionaries(st.integers(0, len(OPTIONAL) - 1), st.integers(0, 255), max_size=4))
def test_damage_raises_nothing_but_class_file_errors(changes):
    with contextlib.suppress(ClassFileError):
        check_format(parse(bytes(changes.get(at, byte) for at, byte in enumerate(OPTIONAL))))


def test_a_version_that_is_too_new_is_named():
    with pytest.raises(UnsupportedClassVersionError, match=r"^A has been .* version 70\.0.* up to 69\.0$"):
        parse(assemble("class A version 70"), "A")


def test_an_absurd_size_is_refused():
    with pytest.raises(ClassFormatError, match="limit of 64 MiB"):
        parse(OPTIONAL + bytes(LARGEST_FILE))
