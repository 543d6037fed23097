"""The compiler's process. It takes samples from the region and leaves code there; nothing else passes."""

import gc
import os
import resource
import select
import sys
import time
import traceback
from typing import Any, cast

from tjvm import library
from tjvm.classes.method_area import MethodArea
from tjvm.classfile.jimage import JImage
from tjvm.engine import kernel
from tjvm.engine.jit import runtime
from tjvm.engine.jit.backend import Backend
from tjvm.engine.jit.compiler import Compiler, Subject
from tjvm.engine.jit.flow import Unsupported
from tjvm.engine.jit.linker import Linker
from tjvm.engine.jit.policy import Policy
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.records import JIT_STATE, RUNTIME, JitState
from tjvm.engine.jit.sampling import samples_between
from tjvm.heap.heap import Heap
from tjvm.heap.region import MB, Region

_SHORTEST_NAP, _LONGEST_NAP = 0.0005, 0.05
_STACK_RATIO = 8  # bytes of the machine's stack that compiled code may take for each byte of room


class Server:
    def __init__(self, region: Region, narrates: bool) -> None:
        self._region, self._narrates = region, narrates
        self._state = state = JitState(region, JIT_STATE)
        object_code, imports = runtime.fetch()
        heap = Heap(region, cast(Any, None))  # with no kernel, since the compiler only reads
        program = Program(MethodArea(region, heap, JImage(library.MODULES), {}))
        self._compiler = Compiler(program, Linker(region, imports), Backend())
        self._policy = Policy(program, eager=bool(state.waits))
        self._seen, self._began = 0, time.monotonic()
        stack = resource.getrlimit(resource.RLIMIT_STACK)[0]
        state.most_room = MB if stack == resource.RLIM_INFINITY else min(MB, stack // _STACK_RATIO)
        region.write(RUNTIME, object_code)
        state.runtime_size = len(object_code)

    def serve(self) -> None:
        """Until the VM closes this process's standard input."""
        nap = 0.0
        while not select.select([0], [], [], nap)[0]:
            self._take_samples()
            if subject := self._policy.choose():
                self._compile(subject)
                nap = 0.0
            else:
                is_quiet = self._state.samples_served == self._seen and not self._state.waits
                nap = min(nap * 1.2 + _SHORTEST_NAP, _LONGEST_NAP) if is_quiet else _SHORTEST_NAP
                self._state.samples_served = self._seen

    def _take_samples(self) -> None:
        first, self._seen = self._seen, self._state.samples_taken
        self._policy.note(samples_between(self._region, first, self._seen))

    def _compile(self, subject: Subject) -> None:
        try:
            translation = self._compiler.compile(subject)
        except Exception as error:  # whatever went wrong, the interpreter can still run the code
            self._policy.refuse(subject)
            is_fault = not isinstance(error, Unsupported | MemoryError)
            self._state.faults += is_fault
            self._say(
                f"      {subject} is left to the interpreter: {traceback.format_exc() if is_fault else error}"
            )
        else:
            self._policy.compiled(subject, translation)
            if not self._state.waits:
                self._take_samples()
            self._policy.cool(subject, translation)
            self._say(self._compiler.last_report)

    def _say(self, text: str) -> None:
        if self._narrates:
            print(f"{time.monotonic() - self._began:7.3f} {text}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.setrecursionlimit(20_000)
    descriptor, source_key, *narrates = sys.argv[1:]
    if source_key != kernel.source_key():
        sys.exit("tjvm has been changed since this run began")
    server = Server(Region(int(descriptor)), bool(narrates))
    gc.freeze()
    gc.set_threshold(50_000)
    server.serve()
    os._exit(0)
