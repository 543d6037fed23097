"""The objects of java.lang.reflect: making them, and finding the members that they stand for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tjvm.classes.boxing import box, unbox
from tjvm.classes.errors import JavaError
from tjvm.classfile import flags
from tjvm.classfile.descriptors import split_method

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField, JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.classfile.model import Member, RecordComponent
    from tjvm.threads.thread import JavaThread

ANNOTATIONS, TYPE_ANNOTATIONS = "RuntimeVisibleAnnotations", "RuntimeVisibleTypeAnnotations"
# The flags that mean something on a member (JVMS tables 4.5-A and 4.6-A).
FIELD_MODIFIERS, METHOD_MODIFIERS = 0x50DF, 0x1DFF
_ILLEGAL_ARGUMENT = "java/lang/IllegalArgumentException"


def method_of(executable: JavaObject) -> JavaMethod:
    holder: JavaClass = executable["clazz"].reflected
    return holder.method_number(executable["slot"])


def field_of(field: JavaObject) -> JavaField:
    holder: JavaClass = field["clazz"].reflected
    return holder.fields[int(field["slot"])]


def is_record(klass: JavaClass) -> bool:
    if klass.super is None or klass.super.name != "java/lang/Record" or not klass.access & flags.FINAL:
        return False
    return klass.file.record_components is not None


def is_trusted_final(field: JavaField) -> bool:
    """Whether even reflection may not change it."""
    return field.is_final and (field.is_static or field.holder.is_hidden or is_record(field.holder))


async def new_filled(thread: JavaThread, class_name: str, **fields: Any) -> JavaObject:
    """An object of a boot class with these fields set, and no constructor run."""
    classes = thread.vm.classes
    klass = classes.boot(class_name)
    await thread.initialize(klass)
    made = classes.new_instance(klass)
    for name, value in fields.items():
        if value is not None:
            field = klass.fields_by_name[name]
            made.write(field.kind, field.offset, value)
    return made


async def _type(thread: JavaThread, holder: JavaClass, descriptor: str) -> JavaClass:
    return await holder.area.loaders.load_type(thread, holder.loader, descriptor)


async def _types(thread: JavaThread, holder: JavaClass, descriptors: Iterable[str]) -> JavaObject:
    types = [await _type(thread, holder, descriptor) for descriptor in descriptors]
    return holder.area.array_from("[Ljava/lang/Class;", types)


def _declaration(holder: JavaClass, info: Member) -> dict[str, Any]:
    return {"clazz": holder, "signature": info.signature, "annotations": info.attributes.get(ANNOTATIONS)}


async def new_field(thread: JavaThread, field: JavaField) -> JavaObject:
    holder = field.holder
    return await new_filled(
        thread,
        "java/lang/reflect/Field",
        slot=field.index,
        name=holder.area.strings.literal(field.name),
        type=await _type(thread, holder, field.descriptor),
        modifiers=field.access & FIELD_MODIFIERS,
        trustedFinal=is_trusted_final(field),
        **_declaration(holder, field.info),
    )


async def new_executable(thread: JavaThread, method: JavaMethod) -> JavaObject:
    """A Method or a Constructor."""
    holder, info = method.holder, method.info
    parameters, result = split_method(method.descriptor)
    shared = _declaration(holder, info) | {
        "slot": method.index,
        "parameterTypes": await _types(thread, holder, parameters),
        "exceptionTypes": await _types(thread, holder, (f"L{name};" for name in info.exceptions)),
        "modifiers": method.access & METHOD_MODIFIERS,
        "parameterAnnotations": info.attributes.get("RuntimeVisibleParameterAnnotations"),
    }
    if method.name == "<init>":
        return await new_filled(thread, "java/lang/reflect/Constructor", **shared)
    return await new_filled(
        thread,
        "java/lang/reflect/Method",
        name=holder.area.strings.literal(method.name),
        returnType=await _type(thread, holder, result),
        annotationDefault=info.attributes.get("AnnotationDefault"),
        **shared,
    )


async def new_record_component(thread: JavaThread, holder: JavaClass, info: RecordComponent) -> JavaObject:
    accessor = holder.declared_method(info.name, f"(){info.descriptor}")
    return await new_filled(
        thread,
        "java/lang/reflect/RecordComponent",
        name=holder.area.strings.literal(info.name),
        type=await _type(thread, holder, info.descriptor),
        accessor=accessor and await new_executable(thread, accessor),
        typeAnnotations=info.attributes.get(TYPE_ANNOTATIONS),
        **_declaration(holder, info),
    )


async def invoke(
    thread: JavaThread,
    executable: JavaObject,
    method: JavaMethod,
    receiver: JavaObject | None,
    arguments: JavaObject | None,
) -> JavaObject | None:
    """Call `method`, which is or overrides the executable's, as Method.invoke does."""
    given, types = arguments.elements() if arguments else [], executable["parameterTypes"].elements()
    if len(given) != len(types):
        raise JavaError(_ILLEGAL_ARGUMENT, f"wrong number of arguments: {len(given)} expected: {len(types)}")
    values = [_convert(value, mirror.reflected) for value, mirror in zip(given, types, strict=True)]
    try:
        result = await thread.call(method, *[receiver] * (not method.is_static), *values)
    except JavaError as error:
        if error.thrown is None:
            raise
        wrapper = "java/lang/reflect/InvocationTargetException"
        raise JavaError.of(await thread.new(wrapper, "(Ljava/lang/Throwable;)V", error.thrown)) from None
    return box(thread.vm.classes, split_method(method.descriptor)[1], result)


def _convert(value: JavaObject | None, type_: JavaClass) -> Any:
    if type_.is_primitive:
        return unbox(value, type_.descriptor)
    if value and not value.klass.is_subtype_of(type_):
        raise JavaError(_ILLEGAL_ARGUMENT, "argument type mismatch")
    return value
