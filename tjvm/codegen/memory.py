"""Staged access to the region. An address is a 64-bit offset into it."""

from tjvm.codegen.builder import current
from tjvm.codegen.values import BITS, I1, I8, VOID, Operand, Value, computed, const, external

# LLVM's names for the orderings. PLAIN is not atomic.
PLAIN, OPAQUE, ACQUIRE, RELEASE, VOLATILE = "", "monotonic", "acquire", "release", "seq_cst"

BASE = Value("ptr", "%base")


def pointer(address: Operand) -> Value:
    return computed("ptr", f"getelementptr inbounds i8, {BASE}, {const(address)}")


def _suffix(type_: str, order: str, alias: str | None) -> str:
    alignment = f" {order}, align {BITS[type_] // 8}" if order else ", align 1"
    return alignment + (f", !tbaa {current().module.alias_tag(alias)}" if alias else "")


def load(type_: str, address: Operand, alias: str | None = None, order: str = PLAIN) -> Value:
    """Accesses with different `alias` names must never overlap; None may overlap anything."""
    atomic = "atomic " * bool(order)
    return computed(type_, f"load {atomic}{type_}, {pointer(address)}{_suffix(type_, order, alias)}")


def store(address: Operand, value: Value, alias: str | None = None, order: str = PLAIN) -> None:
    atomic = "atomic " * bool(order)
    current().emit(f"store {atomic}{value}, {pointer(address)}{_suffix(value.type, order, alias)}")


def compare_and_swap(address: Operand, expected: Value, replacement: Operand) -> Value:
    """Returns what was there: the swap happened if that equals `expected`."""
    new = const(replacement, expected.type)
    pair = current().assign(f"cmpxchg {pointer(address)}, {expected}, {new} seq_cst seq_cst")
    return computed(expected.type, f"extractvalue {{{expected.type}, i1}} {pair}, 0")


def fetch_and(operation: str, address: Operand, operand: Value) -> Value:
    """Atomically "add", "and", "or" or "xchg"; returns what was there."""
    return computed(operand.type, f"atomicrmw {operation} {pointer(address)}, {operand} seq_cst")


def fence(order: str) -> None:
    current().emit(f"fence {order}")


def copy(target: Operand, source: Operand, size: Operand) -> None:
    """The ranges may overlap."""
    external("llvm.memmove.p0.p0.i64", VOID, pointer(target), pointer(source), const(size), const(0, I1))


def fill(target: Operand, size: Operand, byte: Operand = 0) -> None:
    external("llvm.memset.p0.i64", VOID, pointer(target), const(byte, I8), const(size), const(0, I1))
