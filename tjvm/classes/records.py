"""The records of the method area."""

from tjvm.codegen.records import Byte, Int, Offset, Record, Reference, Short
from tjvm.heap.layout import Header, Shape

DISPLAY_DEPTH = 8


class ClassRecord(Shape):
    """Its virtual table follows it. Entries of that and of interface tables are 0 until first needed."""

    application = Byte(constant=True)  # not defined by the boot or platform loader
    hidden = Byte(constant=True)
    access = Short(constant=True)
    superclass = Offset(constant=True)
    component = Offset(constant=True)
    array = Offset(constant=True)  # the class of arrays of this one, once there is one
    wrapper = Offset(constant=True)  # of a primitive type: Integer for int, and so on
    # The display lists the class's ancestors by depth, so most subtype checks are one comparison.
    display_offset = Offset(constant=True)  # where subclasses list this class, or 0 if they do not
    display = Offset(DISPLAY_DEPTH, private=False, constant=True)
    interface_table = Offset(constant=True)  # an InterfaceEntry for each interface, inherited ones too
    interface_count = Offset(constant=True)
    interface_bits = Offset(constant=True)  # the `interface_bit` of each, to rule most others out at once
    statics = Offset(constant=True)  # the root that holds the Statics object
    statics_of = Offset(constant=True)  # in the record of a Statics object: the class that they belong to
    pool = Offset(constant=True)  # a PoolEntry for each constant
    method_records = Offset(constant=True)
    virtual_table_end = Offset(constant=True)  # from the start of the record
    loader_id = Int(constant=True)
    failed_cast = Offset()  # the first class that an instance could not be cast to
    cast_message = Offset()  # the root of what the exception said
    outline = Offset(constant=True)  # names and descriptors, marshalled, for Python
    outline_size = Offset(constant=True)


def interface_bit(interface: int) -> int:
    return 1 << (interface >> 3) % 31


class InterfaceEntry(Record):
    interface = Offset(constant=True)
    methods = Offset(constant=True)


# Bits of MethodRecord.traits.
HIDDEN, CALLER_SENSITIVE, LAMBDA_FORM, FORCE_INLINE, CONSTRUCTOR, FILLS_STACK_TRACE = 1, 2, 4, 8, 16, 32
PASSES_CALLS_ON = 64  # part of reflection or of the VM, and so nobody's caller


class MethodRecord(Record):
    """Sizes are in bytes of VM stack."""

    holder_address = Offset(constant=True)
    code = Offset(constant=True)  # the address of bytecode index 0
    start = Offset(constant=True)  # the first instruction: LOCK_METHOD comes before synchronized code
    argument_size = Offset(constant=True)
    locals_size = Offset(constant=True)
    frame_size = Offset(constant=True)
    table_offset = Offset(constant=True)  # in virtual or interface tables
    handlers = Offset(constant=True)
    handler_count = Offset(constant=True)
    entry = Short()  # 0 for a plain call, or else the intrinsic that stands in for it
    traits = Short(constant=True)
    flags = Short(constant=True)


class HandlerRecord(Record):
    """A row of an exception table, with addresses in place of bytecode indexes."""

    start = Offset(constant=True)
    end = Offset(constant=True)
    target = Offset(constant=True)
    catches = Offset(constant=True)  # a PoolEntry, or 0 for everything


class Site(Record):
    """What resolution found for one instruction. An instruction of n bytes has room for n fields."""

    first = Offset(private=False, constant=True)
    second = Offset(private=False, constant=True)
    third = Offset(private=False, constant=True)


class PoolEntry(Site):
    """A resolved constant, ready to be copied to each site that uses it."""

    quick = Byte(8, private=False)  # for each instruction that may use it, the opcode that replaces it


# Opcodes that stand in methods in place of bytecode, or before it.
NATIVE, ABSTRACT, LOCK_METHOD = 203, 204, 205


class Mirror(Header):
    """A java.lang.Class object begins with the VM's own field."""

    reflects = Offset(private=False, constant=True)


class Statics(Header):
    """A class's static fields follow."""

    state = Int(private=False)  # one of the values below, or the index of the initialising thread
    failure = Reference(private=False)


UNINITIALIZED, INITIALIZED, ERRONEOUS = 0, -1, -2


class ClassState(Record):
    metadata_top = Offset()
    code_top = Offset()
    # Where the library keeps the fields that the kernel uses.
    backtrace = Offset(constant=True)
    backtrace_depth = Offset(constant=True)
    handle_form = Offset(constant=True)
    form_entry = Offset(constant=True)
    member_target = Offset(constant=True)
    string_value = Offset(constant=True)
    string_coder = Offset(constant=True)
    thread_index = Offset(constant=True)
    # Classes that it needs.
    cloneable_class = Offset(constant=True)
    helpers = Offset(16, private=False, constant=True)  # the glue class's methods that it calls
    primitive_arrays = Offset(8, private=False, constant=True)
