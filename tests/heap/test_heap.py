import pytest

from tjvm.heap.handles import Handle
from tjvm.heap.heap import HeapExhausted
from tjvm.heap.layout import INSTANCE, WEAKLY
from tjvm.heap.region import KB, MB
from tjvm.heap.spaces import OLD


def test_a_handle_follows_its_object_and_dropping_it_frees_the_object(world):
    handle = world.new(world.node, tag=7)
    before = handle.address
    world.heap.collect(full=True)
    assert handle.address != before
    assert world.tag(handle.address) == 7
    assert handle == Handle(world.heap, handle.address)
    del handle
    world.heap.collect(full=True)
    assert world.heap.used == 0


def test_an_old_object_keeps_a_young_one_alive(world):
    array = world.new(world.array, length=600 * KB)
    assert array.address in OLD
    world.put(array.address, 500 * KB, world.new(world.node, tag=3).address)
    for _ in range(3):
        world.heap.collect(full=False)
        world.new(world.node, tag=4)
        assert world.tag(world.get(array.address, 500 * KB)) == 3


@pytest.mark.parametrize("full", [False, True])
def test_weak_and_phantom_references_are_cleared_and_pended(world, full):
    kept = world.new(world.node, tag=9)
    shapes = [world.weak, world.phantom, world.soft, world.weak]
    references = [world.new(shape, tag) for tag, shape in enumerate(shapes)]
    for reference in references[:3]:
        world.put(reference.address, 0, world.new(world.node, tag=8).address)
    world.put(references[3].address, 0, kept.address)
    for _ in range(3):
        world.heap.collect(full)
        assert [world.tag(world.get(each.address, 0)) for each in references] == [None, None, 8, 9]
        assert world.pending_tags() == [0, 1]


def test_soft_references_go_before_the_heap_is_exhausted(world):
    soft = world.new(world.soft, tag=1)
    world.put(soft.address, 0, world.new(world.bytes, length=5 * MB).address)
    hoard = world.new(world.bytes, length=5 * MB)
    assert world.get(soft.address, 0) == 0
    with pytest.raises(HeapExhausted):
        world.new(world.bytes, length=5 * MB)
    del hoard
    world.new(world.bytes, length=7 * MB)


def test_small_objects_fill_the_heap_and_leave_room_for_the_error(make_world):
    world = make_world(limit=MB)
    head = world.new(world.node)
    with pytest.raises(HeapExhausted):
        while True:
            link = world.new(world.node, staged=True)
            world.put(link.address, 0, head.address)
            head = link
    assert 0.97 * MB < world.heap.used <= world.heap.committed <= MB
    assert world.heap.state.full_collections < 20
    world.new(world.bytes, length=KB)


def test_owned_roots_live_as_long_as_an_instance_of_their_owner(world):
    roots = world.heap.roots
    mirror = roots.add(world.new(world.node, tag=1).address, WEAKLY)
    inner = roots.add(0, mirror + 16)
    constant = roots.add(world.new(world.node, tag=2).address, mirror)
    roots.set(inner, world.new(world.node, tag=3).address)
    instance = world.new(world.shape(INSTANCE, mirror))
    world.heap.collect(full=True)
    assert [world.tag(roots.get(root)) for root in (mirror, constant, inner)] == [1, 2, 3]
    del instance
    world.heap.collect(full=True)
    assert [roots.get(root) for root in (mirror, constant, inner)] == [0, 0, 0]
    assert world.heap.used == 0


def test_only_freed_roots_are_reused(world):
    roots = world.heap.roots
    dead, freed = roots.add(world.new(world.node).address, WEAKLY), roots.add(0)
    roots.free(freed)
    world.heap.collect(full=True)
    assert roots.add(0) == freed
    assert roots.add(0) not in (dead, freed)


def test_stress_collects_at_every_allocation(make_world):
    world = make_world(stress=True)
    for count in range(1, 20):
        world.new(world.bytes, length=count * 100 * KB * (count % 3), staged=count % 2 == 0)
        assert world.heap.state.collections >= count
