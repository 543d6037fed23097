"""Unsafe's accesses, and through them those of VarHandles and the atomic classes."""

from functools import partial

from tjvm.codegen import memory
from tjvm.codegen.memory import ACQUIRE, OPAQUE, PLAIN, RELEASE, VOLATILE
from tjvm.codegen.values import I8, Value
from tjvm.engine.intrinsics.table import intrinsic
from tjvm.engine.machine import RAW, READ, WRITE, Machine, Place
from tjvm.heap.kinds import BOOLEAN, CHAR, INT, KINDS, LONG, REFERENCE, SHORT, Kind
from tjvm.heap.layout import address_of

_UNSAFE = "jdk/internal/misc/Unsafe"
_OBJECT = "Ljava/lang/Object;"
_WHERE = f"{_OBJECT}J"


def _place(base: Value, offset: Value, kind: Kind, order: str) -> Place:
    return Place(RAW, address_of(base), offset, kind, order)


def get(kind: Kind, order: str, m: Machine, unsafe: Value, base: Value, offset: Value) -> Value:
    value = m.read(_place(base, offset, kind, order))
    return value != 0 if kind is BOOLEAN else value


def put(kind: Kind, order: str, m: Machine, unsafe: Value, base: Value, offset: Value, value: Value) -> None:
    m.write(_place(base, offset, kind, order), value)


def exchange(
    kind: Kind, order: str, m: Machine, unsafe: Value, base: Value, offset: Value, *values: Value
) -> Value:
    expected, replacement = values
    return m.compare_and_exchange(_place(base, offset, kind, order), expected, replacement)


def compare_and_set(kind: Kind, order: str, m: Machine, *arguments: Value) -> Value:
    return exchange(kind, order, m, *arguments) == arguments[-2]


def fetch(
    operation: str, kind: Kind, m: Machine, unsafe: Value, base: Value, offset: Value, value: Value
) -> Value:
    return m.fetch_and(operation, _place(base, offset, kind, VOLATILE), value)


for kind in KINDS:
    name, type_ = kind.name.capitalize(), _OBJECT if kind is REFERENCE else kind.letter
    modes = {"": PLAIN, "Opaque": OPAQUE, "Volatile": VOLATILE}
    if kind in (SHORT, CHAR, INT, LONG):
        modes["Unaligned"] = PLAIN
    for mode, order in (modes | {"Acquire": ACQUIRE}).items():
        intrinsic(f"{_UNSAFE}.get{name}{mode}({_WHERE}){type_}")(partial(get, kind, order))
    for mode, order in (modes | {"Release": RELEASE}).items():
        intrinsic(f"{_UNSAFE}.put{name}{mode}({_WHERE}{type_})V")(partial(put, kind, order))
    if kind not in (INT, LONG, REFERENCE):
        continue
    swap = f"({_WHERE}{type_}{type_})"
    intrinsic(f"{_UNSAFE}.compareAndSet{name}{swap}Z")(partial(compare_and_set, kind, VOLATILE))
    for mode, order in {"": VOLATILE, "Acquire": ACQUIRE, "Release": RELEASE}.items():
        intrinsic(f"{_UNSAFE}.compareAndExchange{name}{mode}{swap}{type_}")(partial(exchange, kind, order))
    for mode, order in {"": VOLATILE, "Acquire": ACQUIRE, "Release": RELEASE, "Plain": OPAQUE}.items():
        intrinsic(f"{_UNSAFE}.weakCompareAndSet{name}{mode}{swap}Z")(partial(compare_and_set, kind, order))
    intrinsic(f"{_UNSAFE}.getAndSet{name}({_WHERE}{type_}){type_}")(partial(fetch, "xchg", kind))
    if kind is not REFERENCE:
        for method, operation in {"Add": "add", "BitwiseAnd": "and", "BitwiseOr": "or"}.items():
            intrinsic(f"{_UNSAFE}.getAnd{method}{name}({_WHERE}{type_}){type_}")(
                partial(fetch, operation, kind)
            )


def fence(order: str, m: Machine, unsafe: Value) -> None:
    m.fence(order)


for name, order in {"load": ACQUIRE, "store": RELEASE, "storeStore": RELEASE, "full": VOLATILE}.items():
    intrinsic(f"{_UNSAFE}.{name}Fence()V")(partial(fence, order))


@intrinsic(f"{_UNSAFE}.copyMemory0({_WHERE}{_WHERE}J)V")
def copy_memory(
    m: Machine, unsafe: Value, from_: Value, from_offset: Value, to: Value, to_offset: Value, size: Value
) -> None:
    m.observe_range(address_of(from_), from_offset, size, READ)
    m.observe_range(address_of(to), to_offset, size, WRITE)
    memory.copy(address_of(to) + to_offset, address_of(from_) + from_offset, size)


@intrinsic(f"{_UNSAFE}.setMemory0({_WHERE}JB)V")
def set_memory(m: Machine, unsafe: Value, base: Value, offset: Value, size: Value, byte: Value) -> None:
    m.observe_range(address_of(base), offset, size, WRITE)
    memory.fill(address_of(base) + offset, size, byte.to(I8))
