"""The inner loops of BigInteger. A magnitude is an int[] with its most significant word first."""

from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, each
from tjvm.codegen.routines import routine
from tjvm.codegen.values import I32, I64, Value, const
from tjvm.engine.intrinsics.bulk import length_of, span
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import READ, WRITE, Machine
from tjvm.heap.kinds import INT

_BIG = "static java/math/BigInteger"
_START = const(0, I32)


@routine(I64, I64, I64, I32, returns=I32)
def add_product(total: Value, number: Value, size: Value, factor: Value) -> Value:
    """total += number * factor, over `size` bytes of each. Gives the carry."""
    carry = Variable(0)
    with each(size - INT.size, -1, -INT.size) as at:
        product = memory.load(I32, number + at).unsigned() * factor.unsigned()
        column = product + memory.load(I32, total + at).unsigned() + carry.get()
        memory.store(total + at, column.to(I32))
        carry.set(column.unsigned_shift(32))
    return carry.get().to(I32)


@routine(I64, I64, I64, I64, I64)
def multiply(product: Value, x: Value, x_size: Value, y: Value, y_size: Value) -> None:
    memory.fill(product + x_size, y_size)
    with each(x_size - INT.size, -1, -INT.size) as at:
        memory.store(product + at, add_product(product + at + INT.size, y, y_size, memory.load(I32, x + at)))


@intrinsic(f"{_BIG}.implMulAdd([I[IIII)I")
def multiply_and_add(
    m: Machine, total: Value, number: Value, offset: Value, count: Value, factor: Value
) -> Value:
    source = span(m, number, _START, count, INT, READ)
    target = span(m, total, length_of(m, total) - offset - count, count, INT, WRITE)
    return add_product(target, source, count.to(I64) * INT.size, factor)


@intrinsic(f"{_BIG}.implMultiplyToLen([II[II[I)[I")
def multiply_to_length(
    m: Machine, x: Value, x_count: Value, y: Value, y_count: Value, product: Value
) -> Value:
    demand(m, (x_count > 0) & (y_count > 0) & (product != x) & (product != y))
    first, second = span(m, x, _START, x_count, INT, READ), span(m, y, _START, y_count, INT, READ)
    target = span(m, product, _START, x_count + y_count, INT, WRITE)
    multiply(target, first, x_count.to(I64) * INT.size, second, y_count.to(I64) * INT.size)
    return product
