"""A heap on its own: a few hand-made shapes, one stack, and no classes or interpreter."""

import pytest

from tjvm.codegen.builder import Module
from tjvm.codegen.flow import give
from tjvm.codegen.native import NativeCode, compile_object
from tjvm.codegen.routines import define_routines, routine
from tjvm.codegen.values import I64, const
from tjvm.heap import allocation, layout
from tjvm.heap.handles import Handle
from tjvm.heap.heap import Heap, HeapExhausted
from tjvm.heap.layout import ArrayHeader, Header, Mutator, Shape, mutator_address
from tjvm.heap.region import MB, METHOD_AREA, STACKS, Region


@routine(I64, I64, I64, returns=I64)
def new_object(thread, shape, size):
    address = allocation.allocate(thread, size, lambda: give(const(0)))
    Header.shape.store(address, shape)
    return address


class World:
    """Every object carries a tag in its hash word, by which tests know it wherever it moves."""

    FIELDS = (12, 16, 20, 24)

    def __init__(self, kernel, limit, stress):
        self.region = Region()
        self.native = NativeCode(self.region.base)
        self.native.load(kernel)
        self.heap = Heap(self.region, self.native)
        self.heap.format(limit)
        self.heap.configure(limit, stress)
        self.heap.state.thread_count = 2
        self.thread = Mutator(self.region, mutator_address(1))
        self.thread.locks = self.thread.sp = STACKS.start
        self._next_shape = METHOD_AREA.start
        self.node, self.soft, self.weak, self.phantom = (
            self.shape(form) for form in (layout.INSTANCE, layout.SOFT, layout.WEAK, layout.PHANTOM)
        )
        self.bytes, self.array = self.shape(layout.PRIMITIVE_ARRAY), self.shape(layout.REFERENCE_ARRAY)

    def shape(self, form, mirror=0):
        shape = Shape(self.region, self._next_shape)
        self._next_shape += 128
        shape.form, shape.mirror = form, mirror
        if form in (layout.PRIMITIVE_ARRAY, layout.REFERENCE_ARRAY):
            shape.element_shift = 2 * (form == layout.REFERENCE_ARRAY)
        else:
            shape.size, shape.references, shape.reference_count = 32, shape.address + 64, len(self.FIELDS)
            for index, offset in enumerate(self.FIELDS):
                self.region.u32[(shape.references >> 2) + index] = offset
        return shape

    def new(self, shape, tag=0, length=0, staged=False):
        size = shape.size or layout.aligned(ArrayHeader.SIZE + (length << shape.element_shift))
        if staged:
            while not (address := self.native[new_object](self.thread.address, shape.address, size)):
                if not self.heap.make_room(self.thread.address, size):
                    raise HeapExhausted
        else:
            address = self.heap.allocate(shape.address, size)
        assert self.region.read(address, 8) + self.region.read(address + 12, size - 12) == bytes(size - 4)
        header = ArrayHeader(self.region, address)
        header.hash, header.length = tag, length
        return Handle(self.heap, address)

    def tag(self, address):
        return Header(self.region, address).hash if address else None

    def cell(self, address, index):
        is_array = Header(self.region, address).shape == self.array.address
        return address + (ArrayHeader.SIZE + 4 * index if is_array else self.FIELDS[index])

    def get(self, address, index):
        return self.region.u32[self.cell(address, index) >> 2] << 3

    def put(self, address, index, target):
        self.heap.write_reference(self.cell(address, index), target)

    def pending_tags(self):
        tags, address = [], self.heap.state.pending << 3
        while address:
            tags.append(self.tag(address))
            address = self.get(address, 3)
        return sorted(tags)


@pytest.fixture(scope="session")
def heap_kernel():
    module = Module()
    define_routines(module, "tjvm.heap")
    new_object.define(module)
    return compile_object(str(module))


@pytest.fixture
def make_world(heap_kernel):
    worlds = []

    def make(limit=8 * MB, stress=False):
        worlds.append(World(heap_kernel, limit, stress))
        return worlds[-1]

    yield make
    for world in worlds:
        world.region.close()


@pytest.fixture
def world(make_world):
    return make_world()
