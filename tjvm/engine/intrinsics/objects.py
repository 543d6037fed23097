"""Object, Class, Throwable and Reference."""

from tjvm.classes.records import ClassRecord, ClassState, Mirror
from tjvm.classfile import flags
from tjvm.codegen import memory
from tjvm.codegen.flow import Variable, when
from tjvm.codegen.values import I32, Value, const, select
from tjvm.engine import backtrace, glue, locking
from tjvm.engine.intrinsics.table import demand, intrinsic
from tjvm.engine.machine import FIELD, READ, Machine, Place
from tjvm.engine.opcodes.arrays import new_array, primitive_array_class
from tjvm.engine.records import HAS_WAITERS
from tjvm.engine.subtypes import is_subtype
from tjvm.heap.barrier import remember_range
from tjvm.heap.kinds import INT, PRIMITIVES, REFERENCE
from tjvm.heap.layout import (
    PRIMITIVE_ARRAY,
    ArrayHeader,
    Header,
    ReferenceObject,
    address_of,
    array_size,
    reference_to,
)
from tjvm.heap.region import CLASS_STATE


def reflected(m: Machine, mirror: Value) -> Value:
    demand(m, mirror != 0)
    return Mirror.reflects.load(address_of(mirror))


def mirror_of(m: Machine, klass: Value) -> Value:
    return m.root(ClassRecord.mirror.load(klass))


@intrinsic("java/lang/Object.<init>()V")
def construct(m: Machine, this: Value) -> None:
    """Every constructor ends up here, with nothing to do."""


@intrinsic("java/lang/Object.getClass()Ljava/lang/Class;")
def get_class(m: Machine, this: Value) -> Value:
    return mirror_of(m, m.class_of(address_of(this)))


@intrinsic("java/lang/Object.hashCode()I", "static java/lang/System.identityHashCode(Ljava/lang/Object;)I")
def identity_hash(m: Machine, reference: Value) -> Value:
    result = Variable(0, I32)
    with when(reference != 0, likely=True):
        result.set(m.identity_hash(address_of(reference)))
    return result.get()


@intrinsic("java/lang/Object.notify()V", "java/lang/Object.notifyAll()V")
def notify_nobody(m: Machine, this: Value) -> None:
    holder = address_of(this)
    demand(m, locking.is_owner(m.thread, holder) & (Header.lock.load(holder) & HAS_WAITERS == 0))
    m.notified_nobody(holder)


@intrinsic("java/lang/Object.clone()Ljava/lang/Object;")
def clone(m: Machine, this: Value) -> Value:
    original = address_of(this)
    klass = m.class_of(original)
    demand(m, is_subtype(klass, ClassState.cloneable_class.load(CLASS_STATE)))
    as_array = array_size(ArrayHeader.length.load(original), ClassRecord.element_shift.load(klass))
    size = select(ClassRecord.component.load(klass) != 0, as_array, ClassRecord.size.load(klass))
    m.observe_range(original, const(Header.SIZE), size - Header.SIZE, READ)
    copy = m.allocate(klass, size)
    memory.copy(copy + Header.SIZE, original + Header.SIZE, size - Header.SIZE)
    with when(ClassRecord.form.load(klass) != PRIMITIVE_ARRAY):
        remember_range(copy, size)
    return reference_to(copy)


@intrinsic(f"static {glue.NAME}.describeCast(Ljava/lang/Object;I)Ljava/lang/String;")
def describe_cast_again(m: Machine, thing: Value, wanted: Value) -> Value:
    klass = m.class_of(address_of(thing))
    demand(m, ClassRecord.failed_cast.load(klass, memory.ACQUIRE) == wanted.unsigned())
    return m.root(ClassRecord.cast_message.load(klass))


@intrinsic("java/lang/Class.isInstance(Ljava/lang/Object;)Z")
def class_is_instance(m: Machine, this: Value, reference: Value) -> Value:
    return m.is_instance(reference, reflected(m, this))


@intrinsic("java/lang/Class.isAssignableFrom(Ljava/lang/Class;)Z")
def is_assignable_from(m: Machine, this: Value, other: Value) -> Value:
    return is_subtype(reflected(m, other), reflected(m, this))


@intrinsic("java/lang/Class.getSuperclass()Ljava/lang/Class;")
def get_superclass(m: Machine, this: Value) -> Value:
    klass, result = reflected(m, this), Variable(0, I32)
    superclass = ClassRecord.superclass.load(klass)
    with when((superclass != 0) & (ClassRecord.access.load(klass) & flags.INTERFACE == 0)):
        result.set(mirror_of(m, superclass))
    return result.get()


@intrinsic("jdk/internal/misc/Unsafe.allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;")
def allocate_instance(m: Machine, unsafe: Value, mirror: Value) -> Value:
    klass = reflected(m, mirror)
    is_class_itself = klass == m.class_of(address_of(mirror))
    demand(m, (ClassRecord.access.load(klass) & (flags.ABSTRACT | flags.INTERFACE) == 0) & ~is_class_itself)
    m.use_class(ClassRecord.statics.load(klass))
    return reference_to(m.allocate(klass, ClassRecord.size.load(klass)))


@intrinsic("java/lang/Throwable.fillInStackTrace(I)Ljava/lang/Throwable;")
def fill_in_stack_trace(m: Machine, this: Value, unused: Value) -> Value:
    throwable, frames = address_of(this), m.frames()
    klass = m.class_of(throwable)
    depth = backtrace.capture(m.thread, frames, klass, 0).to(I32)
    pairs = new_array(m, primitive_array_class(PRIMITIVES.index(INT)), depth * 2)
    backtrace.capture(m.thread, frames, klass, pairs + ArrayHeader.SIZE)
    m.write(Place(FIELD, throwable, ClassState.backtrace.load(CLASS_STATE), REFERENCE), reference_to(pairs))
    m.write(Place(FIELD, throwable, ClassState.backtrace_depth.load(CLASS_STATE), INT), depth)
    return this


@intrinsic(
    *(f"java/lang/ref/{name}.refersTo0(Ljava/lang/Object;)Z" for name in ("Reference", "PhantomReference"))
)
def refers_to(m: Machine, this: Value, other: Value) -> Value:
    return ReferenceObject.referent.load(address_of(this)) == other


@intrinsic(*(f"java/lang/ref/{name}.clear0()V" for name in ("Reference", "PhantomReference")))
def clear(m: Machine, this: Value) -> None:
    ReferenceObject.referent.store(address_of(this), 0)


@intrinsic("java/lang/ref/Reference.get0()Ljava/lang/Object;")
def get_referent(m: Machine, this: Value) -> Value:
    return ReferenceObject.referent.load(address_of(this))
