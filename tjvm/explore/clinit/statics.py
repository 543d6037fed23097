"""The values of a library's statics, in a form that can be compared between runs.

A path is the steps from a static field to a value: "class.field" for a field, digits for an element.
A value is its sort and its text: "null null", "Integer 3", "String abc", "an com.example.Route".
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from tjvm.classes.java_class import JavaClass
from tjvm.classes.objects import JavaObject
from tjvm.classes.records import INITIALIZED

Path = tuple[str, ...]

_DEPTH, _MOST_PARTS, _LONGEST_TEXT = 4, 200, 1000
_BOXES = {
    "Z": "Boolean",
    "B": "Byte",
    "C": "Character",
    "S": "Short",
    "I": "Integer",
    "J": "Long",
    "F": "Float",
    "D": "Double",
}
_BOX_CLASSES = {f"java/lang/{name}": letter for letter, name in _BOXES.items()}
_FLOAT_WORDS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


class Static(NamedTuple):
    path: Path
    value: str


def values_of(klass: JavaClass) -> Iterator[Static]:
    if klass.state == INITIALIZED:
        for field in (field for field in klass.fields if field.is_static):
            value = klass.statics_object.get(field)
            yield from islice(_walk((f"{klass.name}.{field.name}",), field.descriptor[0], value), _MOST_PARTS)


def _walk(path: Path, letter: str, value: Any) -> Iterator[Static]:
    yield Static(path, _describe(letter, value))
    if not isinstance(value, JavaObject) or len(path) == _DEPTH:
        return
    if value.klass.is_array:
        for index in range(min(value.length, _MOST_PARTS)):
            yield from _walk((*path, str(index)), value.klass.descriptor[1], value[index])
    for holder in value.klass.ancestors:
        for field in holder.fields if holder.application and not holder.is_hidden else ():
            if not field.is_static:
                yield from _walk(
                    (*path, f"{holder.name}.{field.name}"), field.descriptor[0], value.get(field)
                )


def _describe(letter: str, value: Any) -> str:
    if value is None:
        return "null null"
    if not isinstance(value, JavaObject):
        text = chr(value) if letter == "C" else str(value).lower()
        return f"{_BOXES[letter]} {_FLOAT_WORDS.get(text, text)}"
    klass = value.klass
    if klass.name in _BOX_CLASSES:
        return _describe(_BOX_CLASSES[klass.name], value["value"])
    if klass.name == "java/lang/String" and len(value.text) <= _LONGEST_TEXT:
        return f"String {value.text}"
    return "a lambda" if klass.is_hidden else f"an {klass.java_name}"


def show_path(path: Path) -> str:
    first, *rest = path
    return first.replace("/", ".") + "".join(
        f"[{s}]" if s.isdigit() else f".{s.rpartition('.')[2]}" for s in rest
    )


def show_value(value: str) -> str:
    sort, _, text = value.partition(" ")
    return {"an": f"an instance of {text}", "a": value, "String": f'"{text}"'}.get(sort, text)
