"""A parsed class file. Whatever loading does not always need is decoded on first use."""

from functools import cached_property
from struct import unpack_from

from tjvm.classfile.attributes import TRUNCATED, annotation_types, index_table, read_attributes, rows, u2
from tjvm.classfile.errors import ClassFormatError
from tjvm.classfile.pool import ConstantPool


def _text_attribute(attributes: dict[str, bytes], name: str, pool: ConstantPool) -> str | None:
    body = attributes.get(name)
    return None if body is None else pool.text(u2(body))


def _annotations(attributes: dict[str, bytes], pool: ConstantPool) -> set[str]:
    body = attributes.get("RuntimeVisibleAnnotations")
    return set() if body is None else annotation_types(body, pool)


class Code:
    """A method's Code attribute."""

    __slots__ = (
        "_attributes_at",
        "_body",
        "_lines",
        "bytecode",
        "handlers",
        "max_locals",
        "max_stack",
        "pool",
    )

    def __init__(self, body: bytes, pool: ConstantPool) -> None:
        if len(body) < 12:
            raise ClassFormatError(TRUNCATED)
        self.max_stack: int
        self.max_locals: int
        self.max_stack, self.max_locals, length = unpack_from(">HHI", body)
        self.pool = pool
        self.bytecode = body[8 : 8 + length]
        # (start, end, target, catch class index); index 0 catches everything
        self.handlers = rows(body, 4, 8 + length) if u2(body, 8 + length) else []
        self._body = body
        self._attributes_at = 10 + length + 8 * len(self.handlers)
        self._lines: list[tuple[int, int]] | None = None

    def attribute_list(self) -> list[tuple[str, bytes]]:
        """The attributes in order; line and variable tables may come in several pieces."""
        found, end = read_attributes(self._body, self._attributes_at, self.pool)
        if end != len(self._body):
            raise ClassFormatError("Code segment has wrong length in class file")
        return found

    @property
    def attributes(self) -> dict[str, bytes]:
        return dict(self.attribute_list())

    def _table(self, name: str, width: int) -> list[tuple[int, ...]]:
        return [row for found, body in self.attribute_list() if found == name for row in rows(body, width)]

    @property
    def lines(self) -> list[tuple[int, int]]:
        """(start bci, line), in the file's order."""
        if self._lines is None:
            self._lines = [(start, line) for start, line in self._table("LineNumberTable", 2)]
        return self._lines

    def line_at(self, bci: int) -> int:
        best_start, best_line = 0, -1
        for start, line in self.lines:
            if start == bci:
                return line
            if best_start <= start < bci:
                best_start, best_line = start, line
        return best_line

    @property
    def local_variables(self) -> list[tuple[int, int, str, str, int]]:
        """(start bci, length, name, descriptor, slot)."""
        text = self.pool.text
        return [
            (start, length, text(name), text(descriptor), slot)
            for start, length, name, descriptor, slot in self._table("LocalVariableTable", 5)
        ]


class Member:
    """What fields, methods and record components have in common."""

    __slots__ = ("_attributes", "_attributes_at", "_data", "access", "descriptor", "name", "pool")

    def __init__(
        self, access: int, name: str, descriptor: str, pool: ConstantPool, data: bytes, attributes_at: int
    ) -> None:
        self.access = access
        self.name = name
        self.descriptor = descriptor
        self.pool = pool
        self._data = data
        self._attributes_at = attributes_at
        self._attributes: dict[str, bytes] | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} {self.descriptor}>"

    def attribute_list(self) -> list[tuple[str, bytes]]:
        return read_attributes(self._data, self._attributes_at, self.pool)[0]

    @property
    def attributes(self) -> dict[str, bytes]:
        if self._attributes is None:
            self._attributes = dict(self.attribute_list())
        return self._attributes

    @property
    def signature(self) -> str | None:
        if u2(self.pool.data, _MAJOR_VERSION_AT) < FIRST_VERSION["Signature"]:
            return None
        return _text_attribute(self.attributes, "Signature", self.pool)

    @property
    def annotation_types(self) -> set[str]:
        return _annotations(self.attributes, self.pool)


class FieldInfo(Member):
    __slots__ = ()

    @property
    def constant_index(self) -> int:
        body = self.attributes.get("ConstantValue")
        return 0 if body is None else u2(body)


class MethodInfo(Member):
    __slots__ = ("_code",)
    _code: Code | None

    @property
    def code(self) -> Code | None:
        try:
            return self._code
        except AttributeError:
            body = self.attributes.get("Code")
            self._code = None if body is None else Code(body, self.pool)
            return self._code

    @property
    def exceptions(self) -> list[str]:
        body = self.attributes.get("Exceptions")
        return [] if body is None else [self.pool.class_name(index) for index in index_table(body)]


class RecordComponent(Member):
    __slots__ = ()


# An attribute means nothing in a file that is older than the attribute (JVMS table 4.7-B).
FIRST_VERSION = {
    "Signature": 49,
    "EnclosingMethod": 49,
    "BootstrapMethods": 51,
    "NestHost": 55,
    "NestMembers": 55,
    "Record": 60,
    "PermittedSubclasses": 61,
}
_MAJOR_VERSION_AT = 6


class ClassFile:
    data: bytes
    minor: int
    major: int
    pool: ConstantPool
    access: int
    this_index: int
    name: str
    super_name: str | None
    interfaces: list[str]
    fields: list[FieldInfo]
    methods: list[MethodInfo]
    attribute_list: list[tuple[str, bytes]]
    attributes: dict[str, bytes]

    def __repr__(self) -> str:
        return f"<ClassFile {self.name}>"

    def _class_list(self, attribute: str) -> list[str] | None:
        body = self.attributes.get(attribute)
        return None if body is None else [self.pool.class_name(index) for index in index_table(body)]

    @cached_property
    def source_file(self) -> str | None:
        return _text_attribute(self.attributes, "SourceFile", self.pool)

    @cached_property
    def signature(self) -> str | None:
        return _text_attribute(self.attributes, "Signature", self.pool)

    @property
    def annotation_types(self) -> set[str]:
        return _annotations(self.attributes, self.pool)

    @cached_property
    def bootstrap_methods(self) -> list[tuple[int, tuple[int, ...]]]:
        """(method handle index, argument indexes)."""
        body = self.attributes.get("BootstrapMethods", b"\0\0")
        found, at = [], 2
        for _ in range(u2(body)):
            arguments = index_table(body, at + 2)
            found.append((u2(body, at), arguments))
            at += 4 + 2 * len(arguments)
        return found

    @cached_property
    def inner_classes(self) -> list[tuple[str, str | None, str | None, int]]:
        """(inner class, outer class, simple name, flags)."""
        class_name, text = self.pool.class_name, self.pool.text
        return [
            (class_name(inner), class_name(outer) if outer else None, text(name) if name else None, flags)
            for inner, outer, name, flags in rows(self.attributes.get("InnerClasses", b"\0\0"), 4)
        ]

    @cached_property
    def enclosing_method(self) -> tuple[str, str | None, str | None] | None:
        """(class, method name, method descriptor)."""
        body = self.attributes.get("EnclosingMethod")
        if body is None:
            return None
        method = u2(body, 2)
        name, descriptor = self.pool.name_and_type(method) if method else (None, None)
        return self.pool.class_name(u2(body)), name, descriptor

    @cached_property
    def nest_host(self) -> str | None:
        body = self.attributes.get("NestHost")
        return None if body is None else self.pool.class_name(u2(body))

    @cached_property
    def nest_members(self) -> list[str]:
        return self._class_list("NestMembers") or []

    @cached_property
    def permitted_subclasses(self) -> list[str] | None:
        return self._class_list("PermittedSubclasses")

    @cached_property
    def record_components(self) -> list[RecordComponent] | None:
        body = self.attributes.get("Record")
        if body is None:
            return None
        pool, components, at = self.pool, [], 2
        for _ in range(u2(body)):
            name, descriptor = pool.text(u2(body, at)), pool.text(u2(body, at + 2))
            components.append(RecordComponent(0, name, descriptor, pool, body, at + 4))
            at = read_attributes(body, at + 4, pool)[1]
        return components
