"""What the attribute tables of classes, fields, methods and record components have in common."""

from collections.abc import Container

from tjvm.classfile import pool as tag
from tjvm.classfile.attributes import index_table, u2
from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.model import ClassFile

ANNOTATIONS = frozenset(
    f"Runtime{visibility}{kind}Annotations"
    for visibility in ("Visible", "Invisible")
    for kind in ("", "Type")
)


def check_shared(file: ClassFile, attributes: list[tuple[str, bytes]], single: Container[str]) -> None:
    """`single` names the attributes that this table may hold only once."""
    seen = set()
    for name, body in attributes:
        if file.major < 49 and (name == "Signature" or "Annotation" in name):
            continue
        if name in seen and name in single:
            raise ClassFormatError(f"Multiple {name} attributes in class file")
        seen.add(name)
        if name == "Signature":
            check_index(file, name, body, tag.UTF8)
        elif name in ("Synthetic", "Deprecated"):
            check_length(name, body, 0)


def check_length(name: str, body: bytes, expected: int) -> None:
    if len(body) != expected:
        raise ClassFormatError(f"Wrong {name} attribute length {len(body)} in class file")


def check_entry(file: ClassFile, name: str, index: int, *kinds: int) -> None:
    if file.pool.tag(index) not in kinds:
        raise ClassFormatError(f"Invalid constant pool index {index} in {name} attribute in class file")


def check_index(file: ClassFile, name: str, body: bytes, kind: int) -> None:
    """For an attribute that is one constant pool index."""
    check_length(name, body, 2)
    check_entry(file, name, u2(body), kind)


def whole_table(name: str, body: bytes, width: int) -> tuple[int, ...]:
    """The values of an attribute that is one counted table and nothing more."""
    check_length(name, body, 2 + 2 * width * u2(body))
    return index_table(body, 0, width)


def check_class_list(file: ClassFile, name: str, body: bytes) -> None:
    for index in whole_table(name, body, 1):
        check_entry(file, name, index, tag.CLASS)
