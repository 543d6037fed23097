"""Math, and the bits of numbers."""

from __future__ import annotations

from functools import partial

from tjvm.codegen.values import F32, F64, I32, I64, Value, bit_count, external
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import Machine

_MATH = "static java/lang/Math"


def reinterpret(m: Machine, value: Value, type_: str) -> Value:
    return value.bits_as(type_)


def call(m: Machine, *arguments: Value, name: str) -> Value:
    return external(name, arguments[0].type, *arguments)


def count_bits(m: Machine, value: Value, operation: str) -> Value:
    return bit_count(operation, value)


for method, type_ in {
    "Float.floatToRawIntBits(F)I": I32,
    "Float.intBitsToFloat(I)F": F32,
    "Double.doubleToRawLongBits(D)J": I64,
    "Double.longBitsToDouble(J)D": F64,
}.items():
    intrinsic(f"static java/lang/{method}")(partial(reinterpret, type_=type_))

for name, exact in {"sqrt": "sqrt", "abs": "fabs", "floor": "floor", "ceil": "ceil", "rint": "rint"}.items():
    intrinsic(f"{_MATH}.{name}(D)D")(partial(call, name=f"llvm.{exact}.f64"))
intrinsic("static java/lang/StrictMath.sqrt(D)D")(partial(call, name="llvm.sqrt.f64"))
intrinsic(f"{_MATH}.fma(DDD)D")(partial(call, name="llvm.fma.f64"))
intrinsic(f"{_MATH}.fma(FFF)F")(partial(call, name="llvm.fma.f32"))

# Math may be off by one ulp, unlike StrictMath, and the C library is within that.
for name in ("sin", "cos", "tan", "log", "log10", "exp"):
    intrinsic(f"{_MATH}.{name}(D)D")(partial(call, name=name))


@intrinsic(f"{_MATH}.pow(DD)D")
def power(m: Machine, base: Value, exponent: Value) -> Value:
    demand(m, (base != 1.0) & (base != -1.0))  # where C and Java disagree about infinities and NaN
    return external("pow", F64, base, exponent)


for box, letter in ("Integer", "I"), ("Long", "J"):
    for name, operation in {
        "bitCount": "ctpop",
        "numberOfLeadingZeros": "ctlz",
        "numberOfTrailingZeros": "cttz",
    }.items():
        intrinsic(f"static java/lang/{box}.{name}({letter})I")(partial(count_bits, operation=operation))
