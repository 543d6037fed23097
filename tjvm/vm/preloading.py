"""Fills the start-up image: does ahead of time what would otherwise take a trap in every run."""

import contextlib

from tjvm import library
from tjvm.classes.boxing import WRAPPERS
from tjvm.classes.definition import define_primitive
from tjvm.classes.errors import JavaError
from tjvm.classes.java_class import JavaClass
from tjvm.classes.lookup import fill_table, find_field, find_method, select_special
from tjvm.classes.method_area import MethodArea
from tjvm.classes.polymorphic import needs_adapter, polymorphic_method
from tjvm.classes.records import HIDDEN, INITIALIZED, ClassState
from tjvm.classfile import flags, pool
from tjvm.classfile.assembler import assemble
from tjvm.classfile.bytecode import instruction_length
from tjvm.classfile.descriptors import PRIMITIVE_NAMES
from tjvm.classfile.parser import parse
from tjvm.engine import glue, quickening
from tjvm.engine.quick import NUMBERS
from tjvm.heap.kinds import PRIMITIVES
from tjvm.heap.region import CLASS_STATE
from tjvm.threads.initialization import supertypes_first
from tjvm.vm.preloaded import NAMES

_NEW_ARRAY = NUMBERS["anewarray"]
_KNOWN_FIELDS = {
    ClassState.backtrace: ("java/lang/Throwable", "backtrace"),
    ClassState.backtrace_depth: ("java/lang/Throwable", "depth"),
    ClassState.handle_form: ("java/lang/invoke/MethodHandle", "form"),
    ClassState.form_entry: ("java/lang/invoke/LambdaForm", "vmentry"),
    ClassState.member_target: ("java/lang/invoke/MemberName", "vm$target"),
    ClassState.string_value: ("java/lang/String", "value"),
    ClassState.string_coder: ("java/lang/String", "coder"),
    ClassState.thread_index: ("java/lang/Thread", "eetop"),
}


def preload(area: MethodArea) -> None:
    area.heap.format(None)
    area.format()
    _bootstrap(area)
    _define_glue(area)
    listed = (library.HOME / "lib" / "classlist").read_text().splitlines()
    for name in [*(line.split()[0] for line in listed if not line.startswith(("#", "@"))), *NAMES]:
        area.loaders.load_boot(name)
    classes = [klass for klass in map(area.at, area.loaders.boot.classes.values()) if klass.has_file]
    for step in (_define_arrays, _resolve_constants, _initialize_if_trivial):
        for klass in classes:
            step(klass)
    for klass in list(area.classes.values()):
        _fill_tables(klass)


def _bootstrap(area: MethodArea) -> None:
    area.mirrors.postponed = first = []
    for letter, name in PRIMITIVE_NAMES.items():
        first.append(define_primitive(area, name, letter))
        area.primitives[letter] = first[-1].address
    for name in ("java/lang/Class", "java/lang/String"):
        area.boot(name)
    for index, kind in enumerate(PRIMITIVES):
        ClassState.primitive_arrays.write(
            area.region, CLASS_STATE + 4 * index, area.boot(f"[{kind.letter}").address
        )
    area.mirrors.postponed = None
    for klass in first:
        area.mirrors.give(klass)
    for letter, name in WRAPPERS.items():
        area.primitive(letter).wrapper = area.boot(name).address
    area.state.cloneable_class = area.boot("java/lang/Cloneable").address
    for known, (class_name, field) in _KNOWN_FIELDS.items():
        known.write(area.region, CLASS_STATE, area.boot(class_name).field(field).offset)


def _define_glue(area: MethodArea) -> None:
    klass = area.loaders.define_boot(parse(assemble(glue.SOURCE)))
    for method in klass.methods:
        method.traits |= HIDDEN
    boundary = bytes(NUMBERS[name] for name in ("call_from_python", "return_to_python", "throw_to_python"))
    area.region.write(klass.method("boundary", "(I)V").code, boundary)
    by_signature = {method.name + method.descriptor: method.address for method in klass.methods}
    for number, signature in enumerate(glue.HELPERS):
        ClassState.helpers.write(area.region, CLASS_STATE + 4 * number, by_signature[signature])


def _define_arrays(klass: JavaClass) -> None:
    """Those that the class's code makes."""
    for code in (method.code.bytecode for method in klass.file.methods if method.code):
        bci = 0 if _NEW_ARRAY in code else len(code)
        while bci < len(code):
            if code[bci] == _NEW_ARRAY and (component := _loaded(klass, code[bci + 1] << 8 | code[bci + 2])):
                klass.area.array_of(component)
            bci += instruction_length(code, bci)


def _loaded(klass: JavaClass, index: int) -> JavaClass | None:
    name, loaders = klass.file.pool.class_name(index), klass.area.loaders
    element = name.lstrip("[")
    is_array_of_loaded = name[0] == "[" and (len(element) == 1 or loaders.boot.find(element[1:-1]))
    return loaders.load_boot(name) if is_array_of_loaded else loaders.boot.find(name)


def _fill_tables(klass: JavaClass) -> None:
    if klass.access & flags.ABSTRACT and not klass.is_array:
        return
    for supertype in (*klass.ancestors, *klass.all_interfaces):
        for method in supertype.methods:
            if not method.access & (flags.STATIC | flags.PRIVATE) and method.name != "<init>":
                with contextlib.suppress(JavaError):  # for whoever really calls it
                    fill_table(klass, method)


def _resolve_constants(klass: JavaClass) -> None:
    """The library is trusted, so there are no access checks. What names a class not loaded is left."""
    constants = klass.file.pool
    for index, tag in enumerate(constants.tags):
        resolved = None
        if tag == pool.CLASS:
            named = _loaded(klass, index)
            resolved = named and quickening.for_class(named)
        elif tag in (pool.FIELD, pool.METHOD, pool.INTERFACE_METHOD):
            class_index, name, descriptor = constants.member(index)
            if named := _loaded(klass, class_index):
                resolve = _resolve_field if tag == pool.FIELD else _resolve_method
                resolved = resolve(klass, named, name, descriptor)
        else:
            resolved = quickening.for_literal(klass, index)
        if resolved:
            resolved.share(klass, index)


def _resolve_field(
    klass: JavaClass, named: JavaClass, name: str, descriptor: str
) -> quickening.Resolved | None:
    field = find_field(named, name, descriptor)
    return quickening.for_field(klass, field) if field else None


def _resolve_method(
    klass: JavaClass, named: JavaClass, name: str, descriptor: str
) -> quickening.Resolved | None:
    method = polymorphic_method(named, name, descriptor) or find_method(named, name, descriptor)
    if method is None or needs_adapter(method):
        return None
    return quickening.for_method(method, select_special(klass, named, method))


def _initialize_if_trivial(klass: JavaClass) -> None:
    """Supertypes are loaded first, so theirs is settled already."""
    if not klass.initializer and all(s.state == INITIALIZED for s in supertypes_first(klass)):
        klass.state = INITIALIZED
