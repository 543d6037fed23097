"""What the watching interpreter keeps in the region."""

from tjvm.codegen.records import Byte, Int, Long, Offset, Record, Reference
from tjvm.codegen.values import I64, Value
from tjvm.engine.records import Context
from tjvm.heap.region import GB, KB, MB, SEARCH_SCRATCH, SEARCH_STATE

# Its own traps: before a scheduling point, before a method that has no mode yet, and for the stepper.
POINT, CLASSIFY, PAUSE = range(24, 27)

# How closely a frame is watched. `modes.py` says which methods get which.
MUTED = 0  # loading and linking: no scheduling points, no races, and only monitors order anything
APPLICATION = 1
OPEN = 2  # library code that is not meant to be shared, so that a race in it is the caller's
CONDUIT = 3  # var handles and atomics, whose raw accesses are the caller's
PROXY = 4  # a lambda's generated class
TRUSTED = 5  # library code that may race on purpose
RELAY = 6  # as TRUSTED, but it works on its caller's objects, which stay watched
QUIET = 7  # as TRUSTED, but the whole call has one scheduling point
# A method's policy is a mode, or one of these. In the table of policies each is one higher, as 0 is unknown.
OPTIMISTIC, VALIDATING = 8, 9  # between these calls a StampedLock's user reads racily, and knows it
GIVING, TAKING = 10, 11  # the system orders these, as it does freeing memory and allocating it again
POLICY_COUNT = 16

# What is known of an instruction.
RACY, HARMLESS, BREAKPOINT = 1, 2, 4

# The first values of model.Kind, in its order.
READ, WRITE, UPDATE, LOCK, UNLOCK, USE, YIELD, LOOP, NOTIFY = range(9)

# Locations in footprints: one for all files and streams, and one that says that a bulk copy races.
HOST, RACING_COPY = 8, 24
HANDED_OVER = 40  # the location through which GIVING comes before TAKING

NO_LOG, FOOTPRINTS, EVENTS = range(3)
NO_PAUSES, AT_BREAKPOINTS, AT_INSTRUCTIONS = range(3)

# Threads whose numbers differ by this share a place in vector clocks, which hides races but invents none.
CLOCK_WIDTH = 128
CLOCK_SIZE = 4 * CLOCK_WIDTH
WATCH_SIZE = 2 * KB
MAX_RACES = 128
LOG_LENGTH = 1 << 20  # a ring

_START = SEARCH_SCRATCH.start
TRANSITIONS = _START  # a frame's mode, by its caller's mode and its method's policy
RACES = _START + MB
LIVE_WATCHES, LIVE_SLOTS = _START + 2 * MB, _START + 16 * GB  # arguments of the fingerprint
MET, CANONICAL = _START + 12 * GB, _START + 14 * GB  # what its walk of the heap notes
POLICIES = _START + GB  # a byte for each method, at an eighth of its address
NOTES = _START + 2 * GB  # a byte for each instruction, at its address
WATCHES = _START + 3 * GB
CELLS = range(_START + 4 * GB, _START + 4 * GB + 64 * MB)
SPARE = range(_START + 5 * GB, _START + 5 * GB + 128 * MB)  # what cells point to
LOG = _START + 6 * GB
CELL_MAP = _START + 64 * GB  # for each byte of the heap, where its cell may be
NOISE_CONTEXT = SEARCH_STATE + KB  # muted code draws identity hashes from here, so it shifts no thread's


class Search(Record):
    """Lies at SEARCH_STATE."""

    steps = Long()
    fuel = Long()  # how many more points the running thread may pass
    alarms = Long()  # a Bloom filter of locations: passing a point at one uses up the fuel
    last_location = Long()
    changes = Long()  # writes that changed a value
    changed_at = Long()  # the step of the latest
    digest = Long()  # of the heap: equal heaps have equal digests
    cells_top = Long()
    spare_top = Long()
    met_top = Long()
    canonical_top = Long()
    log_count = Long()
    race_count = Long()
    width = Long()  # of vector clocks, in bytes. While it is 0 there is one thread, and nothing to track
    now = Int()  # stamps accesses; each release advances it
    granted = Byte()  # the thread stands at a point that has been counted already
    alone = Byte()  # no other thread is enabled
    every_access = Byte()
    logging = Byte()
    pausing = Byte()
    mixes_modes = Byte()  # the program has made a plain access that could reach a volatile field


class Watch(Record):
    """What is kept for each thread."""

    location = Long()  # of the pending operation
    changes = Long()  # as Search.changes, for this thread alone
    loops = Long()  # backward jumps since its last point
    # A thread spins if it keeps coming back to one point, its anchor, while nothing changes.
    anchor = Long()
    anchor_changes = Long()
    seen = Long()  # the last instruction of the application's that it came to, and in which frame
    last_entry = Long()
    anchor_age = Int()
    repeats = Int()
    number = Int()  # in order of starting
    kind = Byte()
    spinning = Byte()
    armed = Byte()  # the quiet call that it is in has yet to have its point
    optimistic = Byte()
    clock = Int(CLOCK_WIDTH, private=False)
    fenced = Int(CLOCK_WIDTH, private=False)  # its clock at the last release fence
    glimpsed = Int(CLOCK_WIDTH, private=False)  # what its next acquire fence will acquire


class Cell(Record):
    """The shadow of a variable, a monitor or a class's initialisation."""

    key = Long()
    clock = Long()  # all that has been released here
    write = Long()  # an Access
    reads = Long()  # a list of those since the write. For a class, the last user's number plus 1
    history = Long()  # only under weak memory
    is_volatile = Byte()  # known to be a volatile field


class Access(Record):
    next = Long()
    entry = Long()  # its number in the log
    time = Int()
    number = Int()
    method = Offset()
    pc = Offset()
    writes = Byte()
    is_ordered = Byte()  # not plain: it races only with plain ones, and that only makes them points


class Met(Record):
    """A young object that can be reached."""

    reference = Reference()
    size = Offset()


class RaceRecord(Record):
    """Copies of the earlier and the later Access follow it."""

    offset = Long()
    shape = Offset()


RACE_SIZE = RaceRecord.SIZE + 2 * Access.SIZE


class Entry(Record):
    """An event in the log."""

    holder = Long()
    offset = Long()
    value = Long()
    previous = Long()
    result = Long()  # of `call`
    step = Int()
    number = Int()
    pc = Offset()
    user_method = Offset()  # the innermost frame of the application's
    user_pc = Offset()
    call = Offset()  # the method that this frame called
    receiver = Reference()
    kind = Byte()
    order = Byte()  # an index into ORDERS
    mode = Byte()
    has_result = Byte()
    initializing = Byte()  # the holder is the statics of a class whose initialiser is running


ORDERS = ("plain", "opaque", "acquire", "release", "volatile")
PLAIN, OPAQUE, ACQUIRE, RELEASE, VOLATILE = range(5)

assert Watch.SIZE <= WATCH_SIZE


def watch_address(thread_index: int) -> int:
    return WATCHES + thread_index * WATCH_SIZE


def watch_of(thread: Value) -> Value:
    return Context.index.load(thread).to(I64) * WATCH_SIZE + WATCHES


def alarm_bit(location: int) -> int:
    return 1 << (location >> 2) % 63
