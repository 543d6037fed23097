"""java.lang.reflect.Field."""

from typing import TYPE_CHECKING

from tjvm.natives import reflection
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getTypeAnnotationBytes0")
def get_type_annotations(thread: JavaThread, this: JavaObject) -> bytes | None:
    return reflection.field_of(this).info.attributes.get(reflection.TYPE_ANNOTATIONS)
