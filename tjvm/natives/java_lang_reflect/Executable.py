"""java.lang.reflect.Executable: the parts of a method that are read only when asked for."""

from struct import iter_unpack
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.classfile import pool
from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getTypeAnnotationBytes0")
def get_type_annotations(thread: JavaThread, this: JavaObject) -> bytes | None:
    return reflection.method_of(this).info.attributes.get(reflection.TYPE_ANNOTATIONS)


@native("getParameters0")
async def get_parameters(thread: JavaThread, this: JavaObject) -> list[JavaObject] | None:
    info = reflection.method_of(this).info
    if (table := info.attributes.get("MethodParameters")) is None:
        return None
    rows = list(iter_unpack(">HH", table[1 : 1 + 4 * table[0]]))
    if any(name and info.pool.tag(name) != pool.UTF8 for name, _ in rows):
        raise JavaError("java/lang/IllegalArgumentException", "Wrong type at constant pool index")
    return [
        await reflection.new_filled(
            thread,
            "java/lang/reflect/Parameter",
            name=info.pool.text(name) if name else None,
            modifiers=modifiers,
            executable=this,
            index=index,
        )
        for index, (name, modifiers) in enumerate(rows)
    ]
