"""Verification types (JVMS 4.10.1.2), as strings so that comparing and hashing them is cheap.

A class or array is its descriptor. Where paths meet, inference joins several of them with `.`, which no
name holds: that way it never has to load a class to find a common superclass.
"""

from functools import lru_cache

from tjvm.classfile.descriptors import split_method

TOP = "T"
INT = "I"
NULL = "N"
OBJECT = "Ljava/lang/Object;"
THROWABLE = "Ljava/lang/Throwable;"
UNINITIALIZED = "U"  # followed by the offset of its `new`
UNINITIALIZED_THIS = "Uthis"
RETURN_ADDRESS = "R"  # followed by the offset of its subroutine
EITHER = "."

# First letters.
INITIALIZED = "L[N"
REFERENCES = INITIALIZED + UNINITIALIZED

_PRIMITIVE_SLOTS = {"V": (), "F": ("F",), "J": ("J", "j"), "D": ("D", "d"), **dict.fromkeys("ZBCSI", (INT,))}
_WORDS = {
    **{TOP: "top", INT: "integer", "F": "float", "J": "long", "j": "long_2nd", "D": "double"},
    **{"d": "double_2nd", NULL: "null", UNINITIALIZED_THIS: "uninitializedThis", "A": "reference type"},
}


def slots(descriptor: str) -> tuple[str, ...]:
    return _PRIMITIVE_SLOTS.get(descriptor, (descriptor,))


@lru_cache(maxsize=1 << 14)
def method_slots(descriptor: str) -> tuple[list[str], tuple[str, ...]]:
    """The slots of the arguments and of the result."""
    parameters, result = split_method(descriptor)
    return [slot for parameter in parameters for slot in slots(parameter)], slots(result)


def of_class(name: str) -> str:
    return name if name[0] == "[" else f"L{name};"


def join(first: str, second: str) -> str:
    """The type of a slot that holds `first` on one path and `second` on another."""
    if first == second:
        return first
    if first[0] not in INITIALIZED or second[0] not in INITIALIZED:
        return TOP
    members = dict.fromkeys(each for each in f"{first}{EITHER}{second}".split(EITHER) if each != NULL)
    return OBJECT if OBJECT in members else EITHER.join(members)


def show(type_: str) -> str:
    if type_ in _WORDS:
        return _WORDS[type_]
    if type_[0] in (UNINITIALIZED, RETURN_ADDRESS):
        return f"{'uninitialized' if type_[0] == UNINITIALIZED else 'return address of'} {type_[1:]}"
    return " or ".join(f"'{each[1:-1] if each[0] == 'L' else each}'" for each in type_.split(EITHER))
