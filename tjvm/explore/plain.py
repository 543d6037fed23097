"""The model's records as the dicts, lists and scalars that msgpack and JSON carry, and back."""

import dataclasses
import functools
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

_hints = functools.cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """A dataclass becomes a dict and a named tuple a list, so add a field at the end, with a default."""
    if dataclasses.is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, tuple | frozenset):
        return [to_plain(each) for each in (value if isinstance(value, tuple) else sorted(value))]
    return value.value if isinstance(value, Enum) else value


def from_plain[Shape](shape: type[Shape], plain: Any) -> Shape:
    """Raises ValueError if the data has another shape."""
    try:
        result: Shape = _build(shape, plain)
    except (TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"not a {shape.__name__}: {error}") from None
    return result


def _build(shape: Any, plain: Any) -> Any:
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is dict:
        return {_build(arguments[0], key): _build(arguments[1], each) for key, each in plain.items()}
    if origin is tuple and arguments[-1] is not ...:
        return tuple(_build(*pair) for pair in zip(arguments, plain, strict=True))
    if origin in (tuple, frozenset):
        return origin(_build(arguments[0], each) for each in plain)
    if NoneType in arguments or origin is UnionType:
        return None if plain is None else _build(arguments[0], plain)
    if dataclasses.is_dataclass(shape) and isinstance(shape, type):
        return shape(**{name: _build(_hints(shape)[name], each) for name, each in plain.items()})
    if issubclass(shape, tuple):
        return shape(*map(_build, _hints(shape).values(), plain, strict=False))
    if issubclass(shape, Enum):
        return shape(plain)
    if not isinstance(plain, shape):
        raise TypeError(f"{plain!r:.40} should be of type {shape.__name__}")
    return plain
