"""java.lang.Class: finding classes, and what reflection asks of them."""

from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError
from tjvm.classes.nests import nest_host
from tjvm.classes.resolution import link
from tjvm.classfile import flags
from tjvm.classfile.descriptors import PRIMITIVE_NAMES
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.classes.members import JavaField, JavaMethod
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_NOT_FOUND = "java/lang/ClassNotFoundException"
_PRIMITIVE_LETTERS = {name: letter for letter, name in PRIMITIVE_NAMES.items()}
_NEWEST_VERSION = 69
_WRITTEN_FLAGS = 0x7FFF


@native("forName0")
async def for_name(
    thread: JavaThread, name: str, initialize: bool, loader: JavaObject | None, caller: JavaObject | None
) -> JavaClass:
    loaders, internal = thread.vm.classes.loaders, name.replace(".", "/")
    if "/" in name:
        raise JavaError(_NOT_FOUND, name)
    klass = await loaders.find(thread, loaders.of(loader), internal) if _is_class_name(internal) else None
    if klass is None:
        raise JavaError(_NOT_FOUND, internal)
    if initialize:
        await thread.initialize(klass)
    return klass


def _is_class_name(name: str) -> bool:
    element = name.lstrip("[")
    if element != name:
        if len(name) - len(element) > 255 or not (element[:1] == "L" and element[-1:] == ";"):
            return len(name) <= 256 and element in PRIMITIVE_NAMES and element != "V"
        element = element[1:-1]
    return all(element.split("/")) and ";" not in element and "[" not in element


@native("getPrimitiveClass")
def get_primitive_class(thread: JavaThread, name: str) -> JavaClass:
    return thread.vm.classes.primitive(_PRIMITIVE_LETTERS[name])


@native("isAssignableFrom")
def is_assignable_from(thread: JavaThread, this: JavaClass, other: JavaClass) -> bool:
    return other.is_subtype_of(this)


@native("initClassName")
def init_class_name(thread: JavaThread, this: JavaObject) -> JavaObject:
    name = this["name"] = thread.vm.classes.strings.literal(this.reflected.java_name)
    return name


@native("getInterfaces0")
def get_interfaces(thread: JavaThread, this: JavaClass) -> list[JavaClass]:
    return list(this.interfaces)


@native("getClassFileVersion0")
def get_class_file_version(thread: JavaThread, this: JavaClass) -> int:
    return this.file.minor << 16 | this.file.major if this.has_file else _NEWEST_VERSION


@native("getClassAccessFlagsRaw0")
def get_access_flags(thread: JavaThread, this: JavaClass) -> int:
    return 0 if this.is_array else this.access & _WRITTEN_FLAGS


@native("desiredAssertionStatus0")
def desired_assertion_status(thread: JavaThread, klass: JavaClass) -> bool:
    """The class's own option counts first, then its nearest package's."""
    target = thread.vm.target
    options = dict(target.assertions)
    default = target.system_assertions if klass.loader.is_boot else options.get("", False)
    if not any(options):
        return default
    parts = klass.package.split("/")
    packages = (".".join(parts[:length]) + "..." for length in range(len(parts), 0, -1))
    return next((options[key] for key in (klass.java_name, *packages) if key in options), default)


@native("getGenericSignature0")
def get_generic_signature(thread: JavaThread, this: JavaClass) -> str | None:
    return this.file.signature if this.has_file else None


@native("getRawAnnotations")
def get_raw_annotations(thread: JavaThread, this: JavaClass) -> bytes | None:
    return this.file.attributes.get(reflection.ANNOTATIONS) if this.has_file else None


@native("getRawTypeAnnotations")
def get_raw_type_annotations(thread: JavaThread, this: JavaClass) -> bytes | None:
    return this.file.attributes.get(reflection.TYPE_ANNOTATIONS) if this.has_file else None


@native("getConstantPool")
async def get_constant_pool(thread: JavaThread, this: JavaClass) -> JavaObject | None:
    if not this.has_file:
        return None
    return await reflection.new_filled(thread, "jdk/internal/reflect/ConstantPool", constantPoolOop=this)


@native("getDeclaredFields0")
async def get_declared_fields(thread: JavaThread, this: JavaClass, public_only: bool) -> list[JavaObject]:
    await link(thread, this)
    declared = this.fields[: len(this.file.fields)] if this.has_file else []
    return [await reflection.new_field(thread, each) for each in declared if _shows(each, public_only)]


@native("getDeclaredMethods0")
async def get_declared_methods(thread: JavaThread, this: JavaClass, public_only: bool) -> list[JavaObject]:
    await link(thread, this)
    methods = [each for each in this.methods if each.name[0] != "<" and _shows(each, public_only)]
    return [await reflection.new_executable(thread, method) for method in methods]


@native("getDeclaredConstructors0")
async def get_constructors(thread: JavaThread, this: JavaClass, public_only: bool) -> list[JavaObject]:
    await link(thread, this)
    methods = [each for each in this.methods if each.name == "<init>" and _shows(each, public_only)]
    return [await reflection.new_executable(thread, method) for method in methods]


def _shows(member: JavaField | JavaMethod, public_only: bool) -> bool:
    return not public_only or bool(member.access & flags.PUBLIC)


@native("isRecord0")
def is_record(thread: JavaThread, this: JavaClass) -> bool:
    return reflection.is_record(this)


@native("getRecordComponents0")
async def get_record_components(thread: JavaThread, this: JavaClass) -> list[JavaObject] | None:
    components = this.file.record_components if this.has_file else None
    if components is None:
        return None
    return [await reflection.new_record_component(thread, this, each) for each in components]


async def _load(thread: JavaThread, user: JavaClass, name: str) -> JavaClass:
    return await user.area.loaders.load(thread, user.loader, name)


def _own_entry(klass: JavaClass) -> tuple[str | None, str | None]:
    """The outer class and the simple name that a nested class gives for itself."""
    entries = klass.file.inner_classes if klass.has_file else ()
    return next(((outer, name) for inner, outer, name, _ in entries if inner == klass.name), (None, None))


def _check_nested(outer: JavaClass, inner: JavaClass) -> None:
    entries = outer.file.inner_classes if outer.has_file else ()
    if not any(entry[:2] == (inner.name, outer.name) for entry in entries):
        message = f"{outer} and {inner} disagree on InnerClasses attribute"
        raise JavaError("java/lang/IncompatibleClassChangeError", message)


@native("getSimpleBinaryName0")
def get_simple_binary_name(thread: JavaThread, this: JavaClass) -> JavaObject | None:
    name = _own_entry(this)[1]
    return None if name is None else thread.vm.classes.strings.literal(name)


@native("getDeclaringClass0")
async def get_declaring_class(thread: JavaThread, this: JavaClass) -> JavaClass | None:
    if (name := _own_entry(this)[0]) is None:
        return None
    outer = await _load(thread, this, name)
    _check_nested(outer, this)
    return outer


@native("getDeclaredClasses0")
async def get_declared_classes(thread: JavaThread, this: JavaClass) -> list[JavaClass]:
    entries = this.file.inner_classes if this.has_file else ()
    return [await _load(thread, this, inner) for inner, outer, _, _ in entries if outer == this.name]


@native("getEnclosingMethod0")
async def get_enclosing_method(thread: JavaThread, this: JavaClass) -> list[Any] | None:
    if not this.has_file or this.file.enclosing_method is None:
        return None
    holder, name, descriptor = this.file.enclosing_method
    return [await _load(thread, this, holder), name, descriptor]


@native("getNestHost0")
async def get_nest_host(thread: JavaThread, this: JavaClass) -> JavaClass:
    return await nest_host(thread, this)


@native("getNestMembers0")
async def get_nest_members(thread: JavaThread, this: JavaClass) -> list[JavaClass]:
    host = await nest_host(thread, this)
    listed = await _loadable(thread, host, [] if host.is_hidden else host.file.nest_members)
    return [host, *[member for member in listed if await nest_host(thread, member) is host]]


@native("getPermittedSubclasses0")
async def get_permitted_subclasses(thread: JavaThread, this: JavaClass) -> list[JavaClass] | None:
    names = this.file.permitted_subclasses if this.has_file else None
    return None if names is None else await _loadable(thread, this, names)


async def _loadable(thread: JavaThread, user: JavaClass, names: list[str]) -> list[JavaClass]:
    loaded = []
    for name in names:
        try:
            loaded.append(await _load(thread, user, name))
        except JavaError as error:
            if user.area.is_instance(error, "java/lang/VirtualMachineError"):
                raise
    return [klass for klass in loaded if klass.has_file]
