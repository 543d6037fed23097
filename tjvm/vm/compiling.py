"""Starts the compiler's process once a program has shown that it runs long enough to need one."""

import os
import re
import sys
import time
from collections.abc import Awaitable
lazy import subprocess

import trio

from tjvm.engine.jit.records import JIT_STATE, JitState
from tjvm.engine.records import SLICE
from tjvm.launch.target import Target
from tjvm.threads.runtime import Runtime
from tjvm.threads.settings import Settings
from tjvm.threads.thread import JavaThread
lazy from tjvm.engine.jit.attachment import Attachment

# Seconds in the interpreter: beyond a share of the time outside it, or else in all.
_PATIENCE, _OTHER_WORK_WEIGHT, _LONGEST_PATIENCE = 0.06, 0.5, 1.0
_LOOK = 0.01
# For the program's code and the library's. Linking one lambda runs a thousand library methods a few times.
_USUAL_THRESHOLDS, _STRESS_THRESHOLDS = (512, 512), (2, 64)
_SPARE_TIME = 4_000_000  # nanoseconds


def compiles(target: Target, settings: Settings) -> bool:
    """A seed needs slices that end at the same places every time. Tracing locks or TLABs needs an interpreter
    of its own. The linker knows only x86-64."""
    interprets = target.interpret_only or settings.seed is not None or settings.trace & {"lock", "tlab"}
    return not interprets and os.uname().machine == "x86_64"


class Compiling:
    def __init__(self, vm: Runtime) -> None:
        self._vm = vm
        self.state = JitState(vm.region, JIT_STATE)
        self._switch = vm.trap_handlers[SLICE]

    async def begin(self) -> None:
        vm, options = self._vm, " ".join(self._vm.target.vm_options)
        stress = vm.settings.jit_stress
        chosen = re.findall(r"-XX:CompileThreshold=(\d{1,9})\b", options)
        thresholds = (int(chosen[-1]),) * 2 if chosen else _STRESS_THRESHOLDS if stress else _USUAL_THRESHOLDS
        self.state.sample_mask, self.state.library_mask = (
            (1 << max(threshold - 1, 0).bit_length()) - 1 for threshold in thresholds
        )
        self.state.stress, self.state.waits = stress, stress or "-Xbatch" in vm.target.vm_options
        if self.state.waits:
            await self._start()
        else:
            self._start_when_busy()

    def _start_when_busy(self) -> None:
        """Time spent loading classes, in native methods or asleep is none that the compiler could save."""
        vm, resume, now = self._vm, self._vm.resume, time.perf_counter
        total, lead, stopped = 0.0, 0.0, now()

        def timed_resume(thread: int) -> int:
            nonlocal total, lead, stopped
            began = now()
            lead = max(lead - (began - stopped) * _OTHER_WORK_WEIGHT, 0)
            trap = resume(thread)
            stopped = now()
            total, lead = total + stopped - began, lead + stopped - began
            if lead > _PATIENCE or total > _LONGEST_PATIENCE:
                vm.resume = resume
                vm.nursery.start_soon(self._start)
            return trap

        vm.resume = timed_resume

    async def _start(self) -> None:
        vm = self._vm
        narrates = "-XX:+PrintCompilation" in vm.target.vm_options
        words = [str(vm.region.descriptor), vm.kernel.source_key, *["narrate"] * narrates]
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tjvm.engine.jit.server", *words],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=None if narrates else subprocess.DEVNULL,
                pass_fds=[vm.region.descriptor],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                process_group=0,  # the terminal's signals are the program's to handle
            )
        except OSError:  # out of processes or descriptors: the program is only slower for it
            return
        vm.cleanup.enter_context(process)
        vm.cleanup.callback(process.kill)
        while not self.state.runtime_size and process.poll() is None:
            await trio.sleep(_LOOK)
        vm.resume = Attachment(vm.region, vm.kernel).interpreter()
        vm.trap_handlers[SLICE] = self._slice_ended

    def _slice_ended(self, thread: JavaThread) -> Awaitable[None] | None:
        """Compiled code gets through a slice so fast that it may take several, if it keeps nobody waiting."""
        scheduler = self._vm.scheduler
        until = 0 if scheduler.runnable else time.monotonic_ns() + _SPARE_TIME
        sleeper = scheduler.timers.first()
        self.state.spare_until = min(until, sleeper.deadline) if sleeper else until
        return self._switch(thread)
