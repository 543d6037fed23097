"""Signature-polymorphic methods (JVMS 2.9.3), which take whatever descriptor their caller gives."""

from tjvm.classes.java_class import JavaClass
from tjvm.classes.members import JavaMethod
from tjvm.classes.method_code import frame_sizes
from tjvm.classes.records import MethodRecord
from tjvm.classfile import flags
from tjvm.classfile.descriptors import argument_slots

_HOLDERS = ("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle")
_POLYMORPHIC = flags.NATIVE | flags.VARARGS


def is_polymorphic(method: JavaMethod) -> bool:
    return method.access & _POLYMORPHIC == _POLYMORPHIC and method.holder.name in _HOLDERS


def needs_adapter(method: JavaMethod) -> bool:
    """The library links calls to the public ones. The kernel itself runs invokeBasic and linkTo*."""
    return is_polymorphic(method) and not method.entry


def polymorphic_method(klass: JavaClass, name: str, descriptor: str) -> JavaMethod | None:
    """The method of this name, as the kernel must see it to find its arguments on the stack."""
    if klass.package != "java/lang/invoke":  # no class elsewhere can extend the two holders
        return None
    holder = next((each for each in klass.ancestors if each.name in _HOLDERS), None)
    if holder is None:
        return None
    below = klass.ancestors[: klass.ancestors.index(holder)]
    if any(each.declared_method(name, descriptor) for each in below):
        return None
    declared = next((m for m in holder.methods if m.name == name and is_polymorphic(m)), None)
    if not declared or not declared.entry:
        return declared
    area = klass.area
    arguments = argument_slots(descriptor) + (not declared.is_static)
    key = f"{name}{descriptor}"
    if key not in area.polymorphic:
        area.polymorphic[key] = area.store(area.region.read(declared.address, MethodRecord.SIZE))
        record = MethodRecord(area.region, area.polymorphic[key])
        record.argument_size, record.locals_size, record.frame_size = frame_sizes(arguments)
    address = area.polymorphic[key]
    method = JavaMethod(declared.holder, address, declared.index, name, descriptor, declared.access)
    return area.methods.setdefault(address, method)
