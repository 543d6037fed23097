"""Field and method descriptors (JVMS 4.3). These functions expect well-formed ones."""

import re
from functools import lru_cache

PRIMITIVE_NAMES = {
    "Z": "boolean",
    "B": "byte",
    "C": "char",
    "S": "short",
    "I": "int",
    "J": "long",
    "F": "float",
    "D": "double",
    "V": "void",
}
_types = re.compile(r"\[*(?:L[^;]*;|[ZBCSIJFDV])").findall


@lru_cache(maxsize=1 << 16)
def split_method(descriptor: str) -> tuple[tuple[str, ...], str]:
    """(parameter descriptors, return descriptor)."""
    *parameters, result = _types(descriptor)
    return tuple(parameters), result


@lru_cache(maxsize=1 << 16)
def argument_slots(descriptor: str) -> int:
    """How many local variable slots the parameters take, without the receiver."""
    parameters = split_method(descriptor)[0]
    return len(parameters) + parameters.count("J") + parameters.count("D")


def java_name(descriptor: str) -> str:
    """A type as Java source writes it: "int[]", "java.lang.String"."""
    element = descriptor.lstrip("[")
    name = PRIMITIVE_NAMES.get(element) or element[1:-1].replace("/", ".")
    return name + "[]" * (len(descriptor) - len(element))


def java_method(owner: str, name: str, descriptor: str) -> str:
    """A method as error messages show it: "void a.B.run(int, java.lang.String)"."""
    parameters, result = split_method(descriptor)
    return f"{java_name(result)} {owner.replace('/', '.')}.{name}({', '.join(map(java_name, parameters))})"
