"""The program's static fields, and the objects that they and the threads' locals lead to."""

import re
from collections import deque
from collections.abc import Iterator

from rich.text import Text

from tjvm.classes.java_class import JavaClass
from tjvm.classes.members import JavaField
from tjvm.classes.objects import JavaObject
from tjvm.classfile.descriptors import java_name
from tjvm.explore.model import Kind
from tjvm.teach.panes.frames import Variable, variables
from tjvm.teach.scene import Scene, is_literal
from tjvm.teach.text import BOLD, CHANGED, FAINT, Pane, faint, joined, line, table

_MOST_OBJECTS = 40
_MOST_ELEMENTS = 16
_FRAMES_SEARCHED = 8
_MADE_BY_A_COMPILER = re.compile(r"\$assertionsDisabled|\$VALUES|\$SwitchMap\$.*|vm\$.*")
# The fields of these would tell a student nothing.
_CLOSED = {f"java/lang/{name}" for name in ("Thread", "Class", "ClassLoader", "Throwable", "Enum")}


def objects(scene: Scene) -> Pane:
    written = {
        scene.case.variable(event)
        for event in scene.stepper.latest_events()
        if event.kind in (Kind.WRITE, Kind.UPDATE)
    }
    rows = [
        [line(("static ", FAINT), (name, BOLD)), _listed(scene, name, members, written)]
        for klass in scene.classes
        for name, members in [(scene.case.short(klass.java_name), statics(klass))]
        if members
    ]
    for thing in reachable(scene):
        if members := contents(thing):
            name = scene.name(thing)
            rows.append([line((name, BOLD)), _listed(scene, name, members, written)])
    lines = table(rows, widest=20)
    focus = next((n for n, text in enumerate(lines) if any(s.style == CHANGED for s in text.spans)), None)
    return Pane("Objects", lines or [faint("No static fields or objects yet.")], focus)


def _listed(scene: Scene, owner: str, members: list[Variable], written: set[str]) -> Text:
    def shown(member: Variable) -> Text:
        value = scene.value(member.value, member.descriptor)
        if member.name.startswith("["):
            return line((value, CHANGED * (owner + member.name in written)))
        if value == f"{owner}.{member.name}":  # the object is named after this very field
            value = f"({scene.case.short(java_name(member.value.klass.descriptor))})"
        return line(f"{member.name}=", (value, CHANGED if f"{owner}.{member.name}" in written else BOLD))

    if not members[0].name.startswith("["):
        return joined("  ", map(shown, members))
    return line("[", joined(", ", map(shown, members)), "]")


def _variable(holder: JavaObject, field: JavaField) -> Variable:
    return Variable(field.name, field.descriptor, holder.get(field))


def statics(klass: JavaClass) -> list[Variable]:
    fields = [
        each for each in klass.fields if each.is_static and not _MADE_BY_A_COMPILER.fullmatch(each.name)
    ]
    return [_variable(klass.statics_object, field) for field in fields]


def contents(thing: JavaObject, everything: bool = False) -> list[Variable]:
    """An object's fields, or an array's first elements."""
    klass = thing.klass
    if klass.is_array:
        indexes = range(min(thing.length, _MOST_ELEMENTS * (16 if everything else 1)))
        elements = [Variable(f"[{index}]", klass.descriptor[1:], thing[index]) for index in indexes]
        return elements + [Variable("[…]", "I", f"… {thing.length:,} in all")] * (thing.length > len(indexes))
    closed = not everything and any(ancestor.name in _CLOSED for ancestor in klass.ancestors)
    return [
        _variable(thing, field)
        for ancestor in reversed(klass.ancestors)
        if ancestor.application or not closed
        for field in ancestor.fields
        if not field.is_static and not _MADE_BY_A_COMPILER.fullmatch(field.name)
    ]


def reachable(scene: Scene) -> list[JavaObject]:
    """Nearest first. Within the library's objects, only arrays and the program's objects are followed."""
    found: dict[int, JavaObject] = {}
    queue = deque(_roots(scene))
    while queue and len(found) < _MOST_OBJECTS:
        thing = queue.popleft()
        if isinstance(thing, JavaObject) and thing.address not in found and not is_literal(thing):
            found[thing.address] = thing
            is_open = thing.klass.application or thing.klass.is_array
            for member in contents(thing):
                inner = member.value
                if isinstance(inner, JavaObject) and (
                    is_open or inner.klass.application or inner.klass.is_array
                ):
                    queue.append(inner)
    return [thing for thing in found.values() if not thing.klass.is_hidden]


def _roots(scene: Scene) -> Iterator[object]:
    yield from (member.value for klass in scene.classes for member in statics(klass))
    for actor in scene.living[:_MOST_OBJECTS]:
        for frame in reversed(scene.own_frames(actor)[:_FRAMES_SEARCHED]):
            yield from (each.value for each in variables(frame))
