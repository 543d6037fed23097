"""Primitive values in their wrapper objects."""

from typing import TYPE_CHECKING, Any

from tjvm.classes.errors import JavaError

if TYPE_CHECKING:
    from tjvm.classes.method_area import MethodArea
    from tjvm.classes.objects import JavaObject

WRAPPERS = {
    "Z": "java/lang/Boolean",
    "B": "java/lang/Byte",
    "C": "java/lang/Character",
    "S": "java/lang/Short",
    "I": "java/lang/Integer",
    "J": "java/lang/Long",
    "F": "java/lang/Float",
    "D": "java/lang/Double",
}
_LETTERS = {name: letter for letter, name in WRAPPERS.items()}
_WIDENS_TO = {
    "Z": "Z",
    "B": "BSIJFD",
    "C": "CIJFD",
    "S": "SIJFD",
    "I": "IJFD",
    "J": "JFD",
    "F": "FD",
    "D": "D",
}
_EXACT_IN_DOUBLE = 1 << 53
_LOW_BITS = 0x7FF  # those of a long that a double may have no room for


def box(area: MethodArea, letter: str, value: Any) -> JavaObject | None:
    """A reference stays as it is, and void gives null."""
    if letter not in WRAPPERS:
        return area.to_java(value)
    boxed = area.new_instance(area.boot(WRAPPERS[letter]))
    boxed["value"] = value
    return boxed


def widen(value: Any, source: str | None, target: str) -> Any:
    """JLS 5.1.2, as reflection applies it."""
    if target not in _WIDENS_TO.get(source or "", ""):
        raise JavaError("java/lang/IllegalArgumentException", "argument type mismatch")
    if (source, target) == ("J", "F") and abs(value) > _EXACT_IN_DOUBLE and value & _LOW_BITS:
        value = value & ~_LOW_BITS | _LOW_BITS + 1  # or it would be rounded twice, on its way through double
    return float(value) if target in "FD" else value


def unbox(boxed: JavaObject | None, target: str) -> Any:
    if boxed is None:
        raise JavaError("java/lang/IllegalArgumentException")
    letter = _LETTERS.get(boxed.klass.name)
    return widen(letter and boxed["value"], letter, target)
