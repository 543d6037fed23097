"""Random mutation of an object graph, held against a model of it in Python."""

import random

import pytest

from tjvm.heap.handles import Handle
from tjvm.heap.layout import ArrayHeader, Slot
from tjvm.heap.region import KB, MB

SLOTS = 8


class Model:
    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(seed)
        self.links = {}  # by tag: the tags in its cells, or the bytes of a primitive array
        self.held = [None] * 3 * SLOTS  # the tags in handles, then in roots, then on the stack
        self.handles = [Handle(world.heap, 0) for _ in range(SLOTS)]
        self.roots = [world.heap.roots.add(0) for _ in range(SLOTS)]
        self.slots = [Slot(world.region, world.thread.locks + Slot.SIZE * i) for i in range(SLOTS)]
        world.thread.sp += Slot.SIZE * SLOTS

    def address(self, place):
        kind, index = divmod(place, SLOTS)
        if kind == 0:
            return self.handles[index].address
        return self.world.heap.roots.get(self.roots[index]) if kind == 1 else self.slots[index].reference << 3

    def hold(self, place, address):
        self.held[place] = self.world.tag(address)
        kind, index = divmod(place, SLOTS)
        if kind == 0:
            self.handles[index] = Handle(self.world.heap, address)
        elif kind == 1:
            self.world.heap.roots.set(self.roots[index], address)
        else:
            self.slots[index].reference = address >> 3

    def create(self):
        world, tag, staged = self.world, len(self.links) + 1, self.random.random() < 0.5
        kind = self.random.choices(["node", "array", "bytes"], [6, 1, 1])[0]
        length = self.random.choices([0, 1, 7, 130, 1100, 60 * KB], [9, 9, 9, 9, 3, 1])[0]
        if kind == "node":
            self.links[tag] = [None] * 4
            return world.new(world.node, tag, staged=staged).address
        if kind == "array":
            self.links[tag] = [None] * min(length, 1100)
            return world.new(world.array, tag, len(self.links[tag]), staged).address
        address = world.new(world.bytes, tag, length, staged).address
        self.links[tag] = self.random.randbytes(length)
        world.region.write(address + ArrayHeader.SIZE, self.links[tag])
        return address

    def step(self):
        first, second = (self.random.randrange(len(self.held)) for _ in range(2))
        cells, choice = self.links.get(self.held[first]), self.random.random()
        if choice < 0.002:
            self.world.heap.collect(full=choice < 0.0005)
        elif choice < 0.15 or not cells or isinstance(cells, bytes):
            self.hold(first, self.create())
        else:
            index = self.random.randrange(len(cells))
            if choice < 0.25:
                self.hold(second, self.world.get(self.address(first), index))
            else:
                target = self.create() if choice < 0.6 else self.address(second)
                self.world.put(self.address(first), index, target)
                cells[index] = self.world.tag(target)

    def check(self):
        """Returns the size of all that is reachable."""
        world, seen, size = self.world, {}, 0
        work = [(tag, self.address(place)) for place, tag in enumerate(self.held)]
        while work:
            tag, address = work.pop()
            assert world.tag(address) == tag
            if tag is None or tag in seen:
                assert seen.get(tag, 0) == address
                continue
            seen[tag], cells = address, self.links[tag]
            if isinstance(cells, bytes):
                assert world.region.read(address + ArrayHeader.SIZE, len(cells)) == cells
                size += ArrayHeader.SIZE + len(cells) + 7 & -8
            else:
                work += [(link, world.get(address, index)) for index, link in enumerate(cells)]
                size += ArrayHeader.SIZE + 4 * len(cells) + 7 & -8
        return size


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("limit", "stress", "steps"), [(640 * KB, False, 12000), (8 * MB, True, 1500)])
def test_collections_keep_exactly_what_is_reachable(make_world, seed, limit, stress, steps):
    model = Model(make_world(limit, stress), seed)
    heap = model.world.heap
    for step in range(steps):
        model.step()
        if step % 100 == 0:
            model.check()
    assert 0 < heap.state.full_collections < heap.state.collections
    heap.collect(full=True)
    assert model.check() == heap.used


def test_the_used_ranges_are_the_whole_state(world):
    model = Model(world, seed=1)
    for _ in range(4000):
        model.step()
    for place in range(SLOTS):
        model.hold(place, 0)
    stack = range(world.thread.locks, world.thread.sp)
    ranges = [*world.heap.used_ranges(), stack, range(world.thread.address, world.thread.address + 256)]
    saved = [(each.start, world.region.read(each.start, len(each))) for each in ranges]
    links, held = {tag: cells[:] for tag, cells in model.links.items()}, model.held[:]
    for _ in range(4):
        for _ in range(3000):
            model.step()
        world.heap.collect(full=False)
        model.check()
        world.heap.collect(full=True)
        for start, data in saved:
            world.region.write(start, data)
        world.heap.handles.forget()
        model.handles = [Handle(world.heap, 0) for _ in range(SLOTS)]
        model.links, model.held = {tag: cells[:] for tag, cells in links.items()}, held[:]
        world.heap.collect(full=False)
        model.check()
