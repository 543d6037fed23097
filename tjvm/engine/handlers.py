"""Writes a whole interpreter: a handler for each opcode and intrinsic, and those that only it has."""

from collections.abc import Callable
from functools import partial

from tjvm.classes.records import ClassRecord, HandlerRecord, MethodRecord, PoolEntry, Site
from tjvm.classfile import flags
from tjvm.codegen import memory
from tjvm.codegen.builder import Module
from tjvm.codegen.flow import each, give, unreachable, when
from tjvm.codegen.values import I8, I16, I32, I64, Value, computed, const, maximum, select
from tjvm.engine import records
from tjvm.engine.interpreter import CONVENTION, PARAMETERS, Interpreter
from tjvm.engine.intrinsics import INTRINSICS
from tjvm.engine.opcodes import OPCODES
from tjvm.engine.quick import NUMBERS, USES
from tjvm.engine.records import Context, Frame, OwnSlots
from tjvm.engine.subtypes import is_subtype
from tjvm.heap.kinds import INT, REFERENCE
from tjvm.heap.layout import Slot, address_of
from tjvm.heap.region import SITE_SCALE

Emit = Callable[[Interpreter], None]

# What a trap takes from the time slice, so that a thread that mostly traps is pre-empted too.
_TRAP_COST = 200
_UNRESOLVED_LENGTHS = {"ldc": 2, "multianewarray": 4, "invokeinterface": 5}


def quicken(m: Interpreter, name: str) -> None:
    """Copy a resolved constant to this site, and run the quick instruction."""
    if name in ("checkcast", "instanceof"):  # null passes without resolving, and is instanceof's 0 too
        with when(m.peek(REFERENCE, const(Slot.SIZE)) == 0):
            m.next()
    index = m.operand(1, I8 if name == "ldc" else I16).to(I64)
    entry = ClassRecord.pool.load(MethodRecord.holder_address.load(m.method)) + index * PoolEntry.SIZE
    quick = PoolEntry.quick.load(entry + USES[name], memory.ACQUIRE)
    with m.unless(quick != 0):
        m.trap(records.RESOLVE)
    for field in (Site.first, Site.second, Site.third)[: _UNRESOLVED_LENGTHS.get(name, 3)]:
        field.store(m.pc * SITE_SCALE, field.load(entry))
    memory.store(m.pc, quick.to(I8), order=memory.RELEASE)
    m.dispatch(m.pc)


def lock_method(m: Interpreter) -> None:
    klass = MethodRecord.holder_address.load(m.method)
    is_static = MethodRecord.flags.load(m.method) & flags.STATIC != 0
    m.lock(
        address_of(
            select(is_static, m.root(ClassRecord.mirror.load(klass)), m.local(REFERENCE, const(0, I32)))
        )
    )
    Frame.locked.store(m.fp, 1)


def unwind(m: Interpreter) -> None:
    """Look for a handler in the top frame, or else pop it and come here again."""
    own, method = Context.stack.load(m.thread), m.method
    exception = OwnSlots.exception.load(own)
    m.sp = m.restart_sp = m.lp + MethodRecord.locals_size.load(method)
    first = MethodRecord.handlers.load(method)
    stop = first + MethodRecord.handler_count.load(method) * HandlerRecord.SIZE
    with each(first, stop, HandlerRecord.SIZE) as handler:
        covers = (m.pc >= HandlerRecord.start.load(handler)) & (m.pc < HandlerRecord.end.load(handler))
        with when(covers) as passes:
            entry = HandlerRecord.catches.load(handler)
            with when(entry != 0):
                caught = PoolEntry.first.load(entry)
                with m.unless(caught != 0):
                    m.trap(records.CATCH, handler)
                passes.jump_if(~is_subtype(m.class_of(address_of(exception)), caught))
            OwnSlots.exception.store(own, 0)
            m.push(REFERENCE, exception)
            m.catch(HandlerRecord.target.load(handler))
    pc = m.pop_frame()
    m.tail_call(f'@"{m.name}.unwind"', pc)


_OWN_OPCODES: dict[str, tuple[int, Emit]] = {
    **{name: (_UNRESOLVED_LENGTHS.get(name, 3), partial(quicken, name=name)) for name in USES},
    "invokedynamic": (5, lambda m: m.trap(records.RESOLVE)),
    "native": (1, lambda m: m.trap(records.NATIVE, Frame.method.load(m.fp))),
    "abstract": (1, lambda m: m.trap(records.ABSTRACT)),
    "lock_method": (1, lock_method),
    "call_from_python": (1, lambda m: m.invoke(m.local(INT, const(0, I32)).unsigned())),
    "return_to_python": (1, lambda m: m.trap(records.RETURNED)),
    "throw_to_python": (1, lambda m: m.trap(records.THREW)),
}


def define_interpreter(module: Module, name: str, machine: type[Interpreter] = Interpreter) -> None:
    """Its one public function, `name`, runs a thread until it traps, and returns the trap."""

    def handler(label: str, length: int | None, emit: Emit) -> str:
        with module.function(f"{name}.{label}", I32, PARAMETERS, f"internal {CONVENTION}", "noinline"):
            m = machine(name, length)
            emit(m)
            m.next()
        return f'ptr @"{name}.{label}"'

    def table(label: str, handlers: list[str]) -> None:
        rows = f"[{len(handlers)} x ptr] [{', '.join(handlers)}]"
        module.definitions[f"{name}.{label}"] = f'@"{name}.{label}" = internal constant {rows}'

    opcodes = [handler("illegal", 1, lambda m: unreachable())] * 256
    for label, (length, emit) in (
        {o.name: (o.length, o.emit) for o in OPCODES.values()} | _OWN_OPCODES
    ).items():
        opcodes[NUMBERS[label]] = handler(label, length, emit)
    table("opcodes", opcodes)
    enter = handler("enter", None, lambda m: m.enter(m.callee, m.length))
    table("entries", [enter, *(handler(each.key, None, each.emit) for each in INTRINSICS)])
    handler("unwind", 0, unwind)
    handler("continue", 0, lambda m: m.dispatch(m.pc))
    with module.function(name, I32, [I64]):
        _resume(name, Value(I64, "%a0"))


def _resume(name: str, thread: Value) -> None:
    fp = Context.fp.load(thread)
    throwing = OwnSlots.exception.load(Context.stack.load(thread)) != 0
    handler = select(throwing, Value("ptr", f'@"{name}.unwind"'), Value("ptr", f'@"{name}.continue"'))
    state = [
        Frame.pc.load(fp),
        Context.sp.load(thread),
        fp - Frame.locals.load(fp),
        fp,
        Context.budget.load(thread),
    ]
    arguments = ", ".join(map(str, [memory.BASE, thread, *state, *[Value(I64, "poison")] * 3]))
    trap = computed(I32, f"call {CONVENTION} i32 {handler.name}({arguments})")
    Context.budget.store(thread, maximum(Context.budget.load(thread) - _TRAP_COST, 0))
    give(trap)
