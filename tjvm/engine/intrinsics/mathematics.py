"""Math, and the bits of numbers."""

from functools import partial

from tjvm.codegen.flow import Variable, when
from tjvm.codegen.values import F32, F64, I1, I32, I64, Value, bit_count, computed, external, select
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
    result = Variable(base * base)
    with when(exponent != 2.0):
        result.set(external("pow", F64, base, exponent))
    return result.get()


def multiply_high(m: Machine, a: Value, b: Value, extension: str) -> Value:
    left, right = (computed("i128", f"{extension} {value} to i128") for value in (a, b))
    return computed(I64, f"trunc {computed('i128', f'lshr {left * right}, 64')} to i64")


intrinsic(f"{_MATH}.multiplyHigh(JJ)J")(partial(multiply_high, extension="sext"))
intrinsic(f"{_MATH}.unsignedMultiplyHigh(JJ)J")(partial(multiply_high, extension="zext"))


def exactly(m: Machine, a: Value, b: Value, operation: str) -> Value:
    outcome = external(f"llvm.s{operation}.with.overflow.{a.type}", f"{{{a.type}, i1}}", a, b)
    demand(m, ~computed(I1, f"extractvalue {outcome}, 1"))
    return computed(a.type, f"extractvalue {outcome}, 0")


def divide_unsigned(m: Machine, a: Value, b: Value, operation: str) -> Value:
    demand(m, b != 0)
    return computed(a.type, f"{operation} {a}, {b.name}")


def reorder(m: Machine, value: Value, operation: str) -> Value:
    return external(f"llvm.{operation}.{value.type}", value.type, value)


def choose(m: Machine, a: Value, b: Value, operation: str) -> Value:
    return external(f"llvm.{operation}.{a.type}", a.type, a, b)


for box, letter in ("Integer", "I"), ("Long", "J"):
    for name, operation in {
        "bitCount": "ctpop",
        "numberOfLeadingZeros": "ctlz",
        "numberOfTrailingZeros": "cttz",
    }.items():
        intrinsic(f"static java/lang/{box}.{name}({letter})I")(partial(count_bits, operation=operation))
    unary, binary = f"({letter}){letter}", f"({letter}{letter}){letter}"
    for name, operation in {"reverse": "bitreverse", "reverseBytes": "bswap"}.items():
        intrinsic(f"static java/lang/{box}.{name}{unary}")(partial(reorder, operation=operation))
    for name, operation in {"divide": "udiv", "remainder": "urem"}.items():
        intrinsic(f"static java/lang/{box}.{name}Unsigned{binary}")(
            partial(divide_unsigned, operation=operation)
        )
    for name, operation in {"add": "add", "subtract": "sub", "multiply": "mul"}.items():
        intrinsic(f"{_MATH}.{name}Exact{binary}")(partial(exactly, operation=operation))
    for name in "min", "max":  # their own branch has one profile for every caller
        intrinsic(f"{_MATH}.{name}{binary}")(partial(choose, operation=f"s{name}"))
    intrinsic(f"{_MATH}.abs{unary}")(lambda m, value: select(value < 0, -value, value))
