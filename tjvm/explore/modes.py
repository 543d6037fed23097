"""How closely each method is watched: where the user's concurrency ends and the library's own begins."""

import re
from typing import TYPE_CHECKING

from tjvm.classfile.bytecode import instructions
from tjvm.engine.records import Frame
from tjvm.explore.watching import records
from tjvm.explore.watching.records import (
    APPLICATION,
    CONDUIT,
    GIVING,
    MUTED,
    OPEN,
    OPTIMISTIC,
    POLICIES,
    PROXY,
    QUIET,
    RELAY,
    TAKING,
    TRUSTED,
    VALIDATING,
)
from tjvm.threads.initialization import supertypes_first

if TYPE_CHECKING:
    from tjvm.classes.java_class import JavaClass
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread


def _classes(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(patterns)})(?:[$+].*)?")


# The first that matches a library class gives its policy. The rest are TRUSTED.
_CLASSES = {
    MUTED: _classes(
        "jdk/internal/loader/(BuiltinClassLoader|ClassLoaders|BootLoader|URLClassPath)",
        "java/lang/invoke/(MethodType|MethodTypeForm|LambdaFormEditor|InvokerBytecodeGenerator|InnerClass.*)",
        "sun/util/(locale|cldr|resources)/.*",
        "jdk/internal/event/.*",
    ),
    OPEN: _classes(
        "java/util/(Abstract.*|Array(List|Deque|s)|Linked.*|(Identity|Weak)?Hash(Map|Set|table)|Tree(Map|Set))",
        "java/util/(PriorityQueue|BitSet|(Regular|Jumbo)?Enum(Map|Set)|Vector|Stack|Collections|StringJoiner)",
        "java/util/(Collection|List|Map|Set|Iterator|Objects|(Comparable)?TimSort|(Gregorian)?Calendar)",
        "java/util/(regex/Matcher|SplittableRandom|Scanner|StringTokenizer|.*SummaryStatistics)",
        r"java/util/(Date|ImmutableCollections\$(ListItr|.*Iterator))|jdk/internal/random/(L\d|Xo).*",
        "java/text/((Simple)?Date|Decimal|Number|Message|)Format|java/text/DigitList",
        "java/lang/((Abstract)?StringBuilder|Iterable)",
        "java/nio/[A-Za-z]*Buffer|java/util/zip/(CRC|Adler)32C?|java/nio/charset/Charset(De|En)coder",
        "java/security/MessageDigest(Spi)?|sun/security/provider/(DigestBase|MD5|SHA[235]?)",
        "javax/crypto/Mac|com/sun/crypto/provider/HmacCore",
    ),
    CONDUIT: _classes(
        "java/lang/invoke/(.*VarHandle.*|LambdaForm|Invokers|(Direct|Delegating)MethodHandle)",
        "java/util/concurrent/atomic/.*",
        "(jdk/internal|sun)/misc/(Unsafe|ScopedMemoryAccess)",
    ),
    RELAY: _classes(
        "java/util/(stream/.*|Spliterators?|ImmutableCollections)",
        "java/util/random/RandomGenerator|jdk/internal/util/random/RandomSupport",
        "java/lang/reflect/Field|jdk/internal/reflect/.*FieldAccessorImpl",
        "jdk/internal/foreign/AbstractMemorySegmentImpl",
        r"java/lang/String(ConcatHelper|\$\$StringConcat)",
    ),
    QUIET: _classes(
        "java/io/Print(Stream|Writer)",
        "java/lang/(Throwable|Class|ClassLoader|String|Runtime|System|ThreadGroup)",
        "java/util/(Formatter|Locale|TimeZone|ResourceBundle|ServiceLoader|logging/.*)",
        "java/time/.*",
        # Each call of these takes effect at one moment, or blocks.
        "java/util/concurrent/locks/(AbstractQueued(Long)?Synchronizer|Reentrant(ReadWrite)?Lock)",
        "java/util/concurrent/(Semaphore|CountDownLatch)",
        "jdk/internal/vm/(ThreadContainers|SharedThreadContainer)",
    ),
}
_QUEUEING = dict.fromkeys(("put", "take", "offer", "poll"), QUIET)
_METHODS = {
    "java/lang/Thread": {"<init>": MUTED, "genThreadName": MUTED, "start": QUIET, "join": QUIET},
    "java/lang/System$1": dict.fromkeys(("parkVirtualThread", "unparkVirtualThread"), TRUSTED),
    "java/lang/String": {"valueOf": RELAY, "join": RELAY},
    "java/io/PrintStream": dict.fromkeys(
        ("print(Ljava/lang/Object;)V", "println(Ljava/lang/Object;)V"), RELAY
    ),
    "jdk/internal/misc/Unsafe": {
        "freeMemory": GIVING,
        "reallocateMemory": GIVING,
        "allocateMemory": TAKING,
    },
    "sun/nio/ch/UnixFileDispatcherImpl": {"unmap": GIVING, "map": TAKING},
    "sun/nio/ch/SinkChannelImpl": {"beginWrite": GIVING, "implCloseSelectableChannel": GIVING},
    "sun/nio/ch/SourceChannelImpl": {"endRead": TAKING},
    "sun/nio/ch/SocketChannelImpl": {"beginWrite": GIVING, "endRead": TAKING},
    "sun/nio/ch/NioSocketImpl": {"beginWrite": GIVING, "endRead": TAKING},
    "java/util/Date": {"normalize": TRUSTED},  # a getter may do that
    "java/util/BitSet": {"trimToSize": TRUSTED},  # and `clone` that
    "java/lang/Class": {"desiredAssertionStatus": MUTED},
    "java/lang/invoke/VarForm": {"resolveMemberName": MUTED},
    "java/lang/Shutdown": {"logRuntimeExit": MUTED},
    "java/util/concurrent/locks/StampedLock": {
        "tryOptimisticRead": OPTIMISTIC,
        **dict.fromkeys(("validate", "readLock", "writeLock", "tryConvertToReadLock"), VALIDATING),
    },
    # Not the whole of these, since a program can catch a task between a pool's queue and its worker.
    "java/util/concurrent/ThreadPoolExecutor": dict.fromkeys(
        ("execute", "getTask", "processWorkerExit", "shutdown"), QUIET
    ),
    "java/util/concurrent/FutureTask": dict.fromkeys(("get", "set", "setException"), QUIET),
    "java/util/concurrent/CompletableFuture": {"waitingGet": QUIET},
    "java/util/concurrent/ArrayBlockingQueue": _QUEUEING,
    "java/util/concurrent/LinkedBlockingQueue": _QUEUEING,
    "java/util/concurrent/atomic/AtomicStampedReference": {"compareAndSet": QUIET},
    "java/util/concurrent/atomic/AtomicMarkableReference": {"compareAndSet": QUIET},
    "jdk/internal/vm/Glue": {"endThread": QUIET},
}
_FRAMEWORKS = ("org/junit/", "junit/", "org/opentest4j/", "org/hamcrest/", "org/assertj/")
# What changes the settings that library initialisers read. The first call of each in an execution traps.
_SETTERS = {
    "java/lang/System": (
        "setProperty",
        "setProperties",
        "clearProperty",
        "getProperties",
        "setOut",
        "setErr",
    ),
    "java/util/Locale": ("setDefault",),
    "java/util/TimeZone": ("setDefault",),
    "java/security/Security": ("setProperty",),
}
# All that javac writes into an initialiser for `assert`.
_ASSERTION_SWITCH = re.compile("ldc(_w)? invokevirtual ifne iconst_1 goto iconst_0 putstatic return")


def is_users(klass: JavaClass) -> bool:
    """A test framework comes from the class path, but counts as a part of the library."""
    return bool(klass.application) and not klass.name.startswith(_FRAMEWORKS)


def _mode_under(caller: int, policy: int) -> int:
    if policy in (APPLICATION, MUTED):
        return policy
    if caller == MUTED:
        return MUTED
    if policy == PROXY:
        return PROXY
    if caller == QUIET:
        return QUIET
    if policy == RELAY:
        return TRUSTED if caller == TRUSTED else RELAY
    passes_on = caller in (APPLICATION, PROXY, RELAY, OPEN, policy)
    return policy if policy == QUIET or (policy in (OPEN, CONDUIT) and passes_on) else TRUSTED


class Modes:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self._unseen: dict[int, bool] = {}
        self._top = 0  # of the methods that have a policy
        self.has_settings = False
        self._setters_called: list[int] = []
        for caller in range(QUIET + 1):
            # The row begins with the mode of a method that is not classified, which only muted code may call.
            row = [MUTED, *(_mode_under(caller, policy) for policy in range(TAKING + 1))]
            vm.region.write(records.TRANSITIONS + caller * records.POLICY_COUNT, bytes(row))

    def reset_settings(self, has_settings: bool) -> None:
        self.has_settings = has_settings
        while self._setters_called:
            self._vm.region.bytes[POLICIES + (self._setters_called.pop() >> 3)] = 0

    def forget_from(self, address: int) -> None:
        self._unseen = {at: unseen for at, unseen in self._unseen.items() if at < address}
        if self._top >= address:
            self._vm.region.write(POLICIES + (address >> 3), bytes((self._top - address >> 3) + 1))
            self._top = address - 1

    def classify(self, thread: JavaThread) -> None:
        """The handler of the CLASSIFY trap. It does the whole class."""
        called = self._vm.classes.method_at(thread.trap_argument)
        klass, setters = called.holder, _SETTERS.get(called.holder.name, ())
        if called.name in setters:
            self._setters_called.append(called.address)
            self.has_settings |= Frame.mode.read(thread.views, thread.fp) == APPLICATION
        if is_users(klass):
            usual = PROXY if klass.is_hidden and "$$Lambda" in klass.name else APPLICATION
        else:
            usual = next((mode for mode, names in _CLASSES.items() if names.fullmatch(klass.name)), TRUSTED)
        special = {"<clinit>": MUTED} if self.initializes_unseen(klass) else {}
        special |= {} if klass.application else _METHODS.get(klass.name, {})
        for method in (called, *(each for each in klass.methods if each.name not in setters)):
            policy = special.get(method.name, special.get(method.name + method.descriptor, usual))
            self._vm.region.bytes[POLICIES + (method.address >> 3)] = policy + 1
            self._top = max(self._top, method.address)

    def initializes_unseen(self, klass: JavaClass) -> bool:
        """Whether initialising the class runs nothing of the program's, so that any time will do."""
        unseen = self._unseen.get(klass.address)
        if unseen is None:
            unseen = self._unseen[klass.address] = not is_users(klass) or (
                _has_trivial_initializer(klass) and all(map(self.initializes_unseen, supertypes_first(klass)))
            )
        return unseen


def _has_trivial_initializer(klass: JavaClass) -> bool:
    initializer = klass.declared_method("<clinit>", "()V")
    if not initializer or not initializer.info.code:
        return True
    code = list(instructions(initializer.info.code.bytecode))
    if not _ASSERTION_SWITCH.fullmatch(" ".join(each.mnemonic for each in code)):
        return False
    return klass.file.pool.member(code[-2].operands[0])[1] == "$assertionsDisabled"
