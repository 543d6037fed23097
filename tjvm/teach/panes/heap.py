"""The heap as it lies in memory: each thread's TLAB, and each object's address and mark word."""

from typing import TYPE_CHECKING

from rich.text import Text

from tjvm.classes.objects import JavaObject
from tjvm.classfile.descriptors import java_name
from tjvm.engine.records import HAS_ENTRANTS, HAS_WAITERS, OWNER_SHIFT
from tjvm.heap.layout import ArrayHeader, Header, aligned
from tjvm.heap.spaces import EDEN, OLD
from tjvm.teach.panes.objects import contents, reachable
from tjvm.teach.scene import Scene
from tjvm.teach.text import BOLD, FAINT, Pane, Part, faint, line, table, thread_style

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor

_BAR = 12
_MOST_TLABS = 24


def heap(scene: Scene) -> Pane:
    state = scene.vm.heap.state
    used, size = state.eden_top - EDEN.start, state.eden_limit - EDEN.start
    shared = (
        f"top {state.eden_top:#x}, {used >> 10:,} of {size >> 10:,} KB used, collections {state.collections}"
    )
    shown = dict.fromkeys([*scene.living[:_MOST_TLABS], *[scene.selected] * (not scene.selected.ended)])
    tlabs = table([[line(("eden", BOLD)), shared], *(_tlab(scene, actor) for actor in shown)])
    things = [
        [line((scene.name(thing), BOLD)), faint(f"{thing.address:#x}"), mark_word(scene, thing)]
        for thing in reachable(scene)
    ]
    return Pane("Heap", tlabs + table(things, widest=20))


def _tlab(scene: Scene, actor: Actor) -> list[Part]:
    thread = actor.thread
    used, size = thread.tlab_cursor - thread.tlab_start, thread.tlab_limit - thread.tlab_start
    if not size:
        return [
            scene.thread(actor.id),
            faint("no TLAB yet: its next `new` takes one from eden's top, by CAS"),
        ]
    filled = -(-used * _BAR // size)
    bar = line(("█" * filled, thread_style(scene.numbers[actor.id])), ("░" * (_BAR - filled), FAINT))
    counts = f" {used}/{size} bytes, refills {thread.tlab_refills}"
    return [scene.thread(actor.id), line(f"TLAB {thread.tlab_start:#x} ", bar, counts)]


def mark_word(scene: Scene, thing: JavaObject) -> Text:
    header = Header(scene.vm.region, thing.address)
    lock, identity = header.lock, header.hash
    owner = line("locked by ", scene.thread_of(scene.vm.monitors.owner(thing)))
    flags = ", wanted" * bool(lock & HAS_ENTRANTS) + ", waiters" * bool(lock & HAS_WAITERS)
    return line(
        (f"mark {identity:08x}_{lock:08x} ", FAINT),
        owner if lock >> OWNER_SHIFT else "unlocked",
        flags + ", hashed" * bool(identity),
    )


def anatomy(scene: Scene, thing: JavaObject) -> Pane:
    """One object in full, with the offset of each part."""
    klass = thing.klass
    size = aligned(ArrayHeader.SIZE + (thing.length << klass.element_shift)) if klass.is_array else klass.size
    space = (
        "eden" if thing.address in EDEN else "the old space" if thing.address in OLD else "a survivor space"
    )
    rows: list[list[Part]] = [
        [("+0", FAINT), "mark word", mark_word(scene, thing)[len("mark ") :]],
        [(f"+{Header.shape.offset}", FAINT), "class", java_name(klass.descriptor)],
    ]
    if klass.is_array:
        rows.append([(f"+{ArrayHeader.length.offset}", FAINT), "length", str(thing.length)])
    members = [
        (
            ArrayHeader.SIZE + (index << klass.element_shift)
            if klass.is_array
            else klass.field(each.name).offset,
            each,
        )
        for index, each in enumerate(contents(thing, everything=True))
    ]
    for offset, each in sorted(members, key=lambda member: member[0]):
        rows.append([(f"+{offset}", FAINT), each.name, (scene.value(each.value, each.descriptor), BOLD)])
    name = scene.name(thing)
    return Pane(
        name, [line((name, BOLD), f": {size:,} bytes at {thing.address:#x}, in {space}"), *table(rows)]
    )
