"""Fields and methods, as Python sees them."""

from functools import cached_property
from typing import TYPE_CHECKING

from tjvm.classes.records import MethodRecord
from tjvm.classfile import flags
from tjvm.classfile.descriptors import java_method, split_method
from tjvm.heap.kinds import BY_LETTER

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classfile.model import FieldInfo, MethodInfo


class Member:
    holder: JavaClass
    index: int  # in the class file
    name: str
    descriptor: str
    access: int

    @property
    def is_static(self) -> bool:
        return bool(self.access & flags.STATIC)

    @property
    def is_private(self) -> bool:
        return bool(self.access & flags.PRIVATE)

    @property
    def is_final(self) -> bool:
        return bool(self.access & flags.FINAL)

    def __repr__(self) -> str:
        return f"{self.holder.java_name}.{self.name}"


class JavaField(Member):
    """Fields that the VM adds to library classes have names that start with "vm$", and no `info`."""

    def __init__(
        self, holder: JavaClass, index: int, name: str, descriptor: str, access: int, offset: int
    ) -> None:
        self.holder, self.index = holder, index
        self.name, self.descriptor, self.access = name, descriptor, access
        self.offset = offset  # in an instance, or in the class's Statics object
        self.kind = BY_LETTER[descriptor[0]]

    @property
    def info(self) -> FieldInfo:
        return self.holder.file.fields[self.index]

    @property
    def is_volatile(self) -> bool:
        return bool(self.access & flags.VOLATILE)


class JavaMethod(Member, MethodRecord):
    def __init__(
        self, holder: JavaClass, address: int, index: int, name: str, descriptor: str, access: int
    ) -> None:
        self.views, self.address = holder.views, address
        self.holder, self.index = holder, index
        self.name, self.descriptor, self.access = name, descriptor, access

    @cached_property
    def info(self) -> MethodInfo:
        return self.holder.file.methods[self.index]

    @property
    def is_native(self) -> bool:
        return bool(self.access & flags.NATIVE)

    @property
    def is_abstract(self) -> bool:
        return bool(self.access & flags.ABSTRACT)

    @property
    def is_virtual(self) -> bool:
        """Whether the receiver's class may select another method in its place."""
        if self.access & (flags.STATIC | flags.PRIVATE | flags.FINAL) or self.name == "<init>":
            return False
        return not self.holder.access & flags.FINAL

    @property
    def argument_letters(self) -> str:
        """The first letter of each argument's descriptor, beginning with the receiver's."""
        return "L" * (not self.is_static) + "".join(each[0] for each in split_method(self.descriptor)[0])

    @property
    def java_signature(self) -> str:
        return java_method(self.holder.name, self.name, self.descriptor)

    def line_at(self, bci: int) -> int:
        """-1 if the class has no line numbers, and -2 in a native method, as StackTraceElement has it."""
        return -2 if self.is_native else self.info.code.line_at(bci) if self.info.code else -1
