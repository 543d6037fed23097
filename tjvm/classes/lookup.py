"""Finding the member that a name means (JVMS 5.4.3.2 to 5.4.3.4) and the method that a call runs (5.4.6)."""

from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.members import JavaField, JavaMethod
from tjvm.classes.wording import kind_of
from tjvm.classfile import flags


def find_field(klass: JavaClass, name: str, descriptor: str) -> JavaField | None:
    if field := klass.declared_fields.get((name, descriptor)):
        return field
    seen, pending = set(), [klass]
    while pending:
        each = pending.pop()
        if field := each.declared_fields.get((name, descriptor)):
            return field
        if each not in seen:
            seen.add(each)
            pending += reversed((*each.interfaces, *each.ancestors[1:2]))
    return None


def find_method(klass: JavaClass, name: str, descriptor: str) -> JavaMethod | None:
    for ancestor in klass.ancestors:
        method = ancestor.declared_method(name, descriptor)
        # Of Object's methods, an interface has only the public ones.
        if method and (ancestor is klass or not klass.is_interface or method.access & flags.PUBLIC):
            return method
    candidates = _most_specific(klass, name, descriptor)
    concrete = [method for method in candidates if not method.is_abstract]
    return concrete[0] if len(concrete) == 1 else next(iter(candidates), None)


def select_method(receiver: JavaClass, resolved: JavaMethod) -> JavaMethod:
    if resolved.is_private:
        return resolved
    for ancestor in receiver.ancestors:
        method = ancestor.declared_method(resolved.name, resolved.descriptor)
        if method and not method.is_static and overrides(method, resolved):
            if resolved.holder.is_interface and not method.access & flags.PUBLIC:
                raise JavaError("java/lang/IllegalAccessError", f"'{method.java_signature}'")
            return _implemented(method, receiver, resolved)
    return _default_method(receiver, resolved)


def select_special(current: JavaClass, named: JavaClass, resolved: JavaMethod) -> JavaMethod:
    """What invokespecial runs: a call to a superclass starts its search at the direct one."""
    if resolved.name == "<init>" or named.is_interface or named not in current.ancestors[1:]:
        return resolved
    found = find_method(current.ancestors[1], resolved.name, resolved.descriptor)
    return found if found and not found.is_static else resolved


def overrides(method: JavaMethod, above: JavaMethod) -> bool:
    """JVMS 5.4.5."""
    if method is above:
        return True
    if method.is_private:
        return False
    if above.access & (flags.PUBLIC | flags.PROTECTED) or method.holder.in_package_of(above.holder):
        return True
    ancestors = method.holder.ancestors
    between = (
        each.declared_method(above.name, above.descriptor)
        for each in ancestors[1 : ancestors.index(above.holder)]
    )
    return any(middle and overrides(method, middle) and overrides(middle, above) for middle in between)


def _most_specific(klass: JavaClass, name: str, descriptor: str) -> list[JavaMethod]:
    declared = (interface.declared_method(name, descriptor) for interface in klass.all_interfaces)
    found = [method for method in declared if method and not method.access & (flags.STATIC | flags.PRIVATE)]
    return [m for m in found if not any(m.holder.address in other.holder.interface_tables for other in found)]


def _default_method(receiver: JavaClass, resolved: JavaMethod) -> JavaMethod:
    candidates = _most_specific(receiver, resolved.name, resolved.descriptor)
    concrete = [method for method in candidates if not method.is_abstract]
    if len(concrete) > 1:
        names = " ".join(f"{method.holder.name}.{method.name}" for method in concrete)
        raise JavaError("java/lang/IncompatibleClassChangeError", f"Conflicting default methods: {names}")
    return _implemented(next(iter(concrete), None), receiver, resolved)


def _implemented(method: JavaMethod | None, receiver: JavaClass, resolved: JavaMethod) -> JavaMethod:
    if method and not method.is_abstract:
        return method
    holder = resolved.holder
    signature = resolved.java_signature.replace(f" {holder.java_name}.{resolved.name}(", f" {resolved.name}(")
    selected = (
        f" Selected method is 'abstract {method.java_signature}'."
        if method and method is not resolved
        else ""
    )
    raise JavaError(
        "java/lang/AbstractMethodError",
        f"Receiver class {receiver} does not define or inherit an implementation of the resolved method "
        f"'{'abstract ' * resolved.is_abstract}{signature}' of {kind_of(holder)} {holder}.{selected}",
    )


def fill_table(receiver: JavaClass, resolved: JavaMethod) -> None:
    """Select a method and write it where the kernel looks for it."""
    table = receiver.address
    if resolved.holder.is_interface:
        if resolved.holder.address not in receiver.interface_tables:
            message = f"Class {receiver} does not implement the requested interface {resolved.holder}"
            raise JavaError("java/lang/IncompatibleClassChangeError", message)
        table = receiver.interface_tables[resolved.holder.address]
    receiver.views.u32[table + resolved.table_offset >> 2] = select_method(receiver, resolved).address
