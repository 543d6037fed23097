"""What the profiling interpreter, the compiler's process and compiled code share through the region."""

from tjvm.codegen.records import Byte, Int, Long, Offset, Record
from tjvm.codegen.values import Value
from tjvm.heap.region import CODE, COMPILED, GB, KB, MB, METHOD_AREA, PROFILES

METHOD_UNITS = range(COMPILED.start, COMPILED.start + len(METHOD_AREA))
MACHINE_CODE = range(METHOD_UNITS.stop, METHOD_UNITS.stop + 256 * MB)
EXITS = range(MACHINE_CODE.stop, MACHINE_CODE.stop + 192 * MB)
JIT_STATE, SAMPLES, RUNTIME = EXITS.stop, EXITS.stop + 4 * KB, EXITS.stop + MB
SAMPLE_ROOM = 4096

# Each process maps memory of its own over this range, so machine addresses never enter the region.
PRIVATE = range(COMPILED.stop - 32 * MB, COMPILED.stop)
IMPORTS = PRIVATE.start  # the address of each function that compiled code may call
SPILL_STATE = IMPORTS + 8 * KB
OVERFLOW = SPILL_STATE + 64  # the arguments of a call that do not fit in registers
SPILLED = PRIVATE.start + MB

CELL_SIZE = 16  # bytes of profile for each byte of code
_LOOP_UNITS = PROFILES.start + 2 * GB


def unit_of_method[Where: (int, Value)](method: Where) -> Where:
    return method + (METHOD_UNITS.start - METHOD_AREA.start)


def unit_at[Where: (int, Value)](pc: Where) -> Where:
    return pc * CELL_SIZE + (_LOOP_UNITS - CODE.start * CELL_SIZE)


def profile_at[Where: (int, Value)](pc: Where) -> Where:
    return pc * CELL_SIZE + (PROFILES.start - CODE.start * CELL_SIZE)


class JitState(Record):
    runtime_size = Long()  # set once the profiling interpreter's object code lies at RUNTIME
    samples_taken = Long(private=False)
    samples_served = Long()
    most_room = Long()  # recursion past this much VM stack spills, which bounds the machine's own stack
    spare_until = Long()  # until when compiled code may take more slices, since nobody else is waiting
    sample_mask = Int()  # a unit is sampled whenever its count has none of these bits
    library_mask = Int()  # or, if it is the library's, none of these either
    waits = Byte()  # for each sample to be served
    stress = Byte()  # compiled code gets so small a budget that it spills at once
    # For --stats.
    units = Int()
    recompiled = Int()
    faults = Int()  # units that the compiler failed on through an error of its own
    code_size = Int()
    compile_time = Long()  # in nanoseconds
    spills = Long()


class Unit(Record):
    """A method, or a loop, as something to compile. Every instruction has room for a loop's."""

    code = Offset()
    count = Int()  # of calls or iterations in the interpreter
    method = Offset()  # set when a loop is sampled
    result = Byte()  # what a method returns: one of the values below
    blamed = Byte()  # a bold guess about the instruction here has failed
    refused = Byte()  # by the compiler, so sampling it is no use
    led_to = Byte()  # a switch or an exception has come to the instruction here


NOTHING, NARROW, OBJECT, WIDE = range(4)
WANTED = 1  # in the lowest bit of a sample: compiled code keeps spilling to call this unit


class BranchProfile(Record):
    taken = Int(private=False)
    skipped = Int(private=False)


class ClassProfile(Record):
    """As many ClassRow records follow as the instruction has room for."""

    others = Int(private=False)
    nulls = Int(private=False)


class ClassRow(Record):
    klass = Offset(private=False)
    count = Int(private=False)


def rows_for(length: int) -> int:
    return (min(length, 3) * CELL_SIZE - ClassProfile.SIZE) // ClassRow.SIZE


class Exit(Record):
    """How to turn the values that one exit of compiled code spills into frames. Its Step records follow."""

    unit = Long()  # whose it is, or 0 if it is the expected way out
    taken = Long(private=False)
    blames = Long()  # a Unit, or 0
    value_count = Offset()
    step_count = Offset()


class Step(Record):
    action = Int()
    source = Int()  # the index of a value, or FROM_BITS
    place = Long()
    bits = Long()


FROM_BITS = -1
# Push a frame of the method at `place`. The bits hold its PC, with the size of its slots above.
FRAME = 0
CALLING, LOCKED = 1, 2  # the next frame's advance, and a note that this one holds its method's monitor
SET_NARROW, SET_OBJECT, SET_WIDE = 3, 4, 5  # the slot that is `place` bytes into the frame
# These make the value with index `place`: from a root, a field at offset `bits`, or a class.
FROM_ROOT, FROM_FIELD, NEW = 6, 7, 8
HOLDER = 9  # the object that the next steps store into
# The number is a box's, and HOLDER its cache, which begins with `bits`. A box there replaces value `place`.
CACHED_NARROW, CACHED_WIDE = 10, 11
STORE = 12  # plus the logarithm of the size, at offset `place`


class SpillState(Record):
    size = Long()  # of what lies at SPILLED: for each compiled frame, innermost first, its values and Exit
    budget = Long()
    overdrawn = Long()
    wanted = Long()  # the unit that was to be called, if it had no code


# Compiled code is called with (region, thread, room, budget, slots...), and returns (result, budget).
CONVENTION = "preserve_nonecc"
OUTCOME = "{i64, i64}"
REGISTER_SLOTS = 8
SPILL_REGISTERS = 10
HAS_SPILLED = 2**31 - 1  # in place of the budget
LARGEST_FRAME = 4 * KB  # compiled code leaves this much stack unused, so that it can always spill
