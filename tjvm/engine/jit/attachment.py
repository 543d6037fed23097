"""Makes a process that maps the region ready to run its compiled code."""

import ctypes
import mmap
from collections.abc import Callable

from tjvm.codegen.values import I32, I64, VOID
from tjvm.engine.jit.records import JIT_STATE, MACHINE_CODE, PRIVATE, RUNTIME, JitState
from tjvm.engine.kernel import Kernel
from tjvm.heap.region import Region

INTERPRETER, EXPORT = "profile", "export_functions"
_MAP_FIXED = 0x10


class Attachment:
    def __init__(self, region: Region, kernel: Kernel) -> None:
        self._region, self._kernel = region, kernel
        self._state = JitState(region, JIT_STATE)
        self._interpreter: Callable[[int], int] | None = None

    def interpreter(self) -> Callable[[int], int]:
        """What runs a thread until it traps: the plain interpreter, until the compiler is ready."""
        if self._interpreter is None and self._state.runtime_size:
            self._interpreter = self._attach() if self._map() else self._kernel.interpret
        return self._interpreter or self._kernel.interpret

    def _map(self) -> bool:
        """False where the system forbids running code from shared memory."""
        library, base, writable = ctypes.CDLL(None), self._region.base, mmap.PROT_READ | mmap.PROT_WRITE
        library.mmap.restype = ctypes.c_void_p
        code, private = (ctypes.c_void_p(base + each.start) for each in (MACHINE_CODE, PRIVATE))
        if library.mprotect(code, ctypes.c_size_t(len(MACHINE_CODE)), mmap.PROT_READ | mmap.PROT_EXEC):
            return False
        flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _MAP_FIXED
        mapped = library.mmap(private, ctypes.c_size_t(len(PRIVATE)), writable, flags, -1, ctypes.c_long(0))
        return bool(mapped == private.value)

    def _attach(self) -> Callable[[int], int]:
        self._kernel.load(self._region.read(RUNTIME, self._state.runtime_size))
        self._kernel.function(EXPORT, VOID)()
        return self._kernel.function(INTERPRETER, I32, I64)
