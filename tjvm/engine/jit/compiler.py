"""Compiles one unit and publishes its code."""

import os
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tjvm.classes.members import JavaMethod
from tjvm.classfile.descriptors import split_method
from tjvm.engine.jit import records as jit
from tjvm.engine.jit.backend import HASTY, THOROUGH, USUAL, Backend
from tjvm.engine.jit.calls import FUNCTION
from tjvm.engine.jit.flow import Loop
from tjvm.engine.jit.linker import Linker
from tjvm.engine.jit.program import Program
from tjvm.engine.jit.records import JIT_STATE, MACHINE_CODE, JitState, Unit, unit_at, unit_of_method
from tjvm.engine.jit.translator import Translation, translate

_RESULTS = {"V": jit.NOTHING, "L": jit.OBJECT, "[": jit.OBJECT, "J": jit.WIDE, "D": jit.WIDE}


@dataclass(frozen=True)
class Subject:
    method: JavaMethod
    loop: Loop | None = None

    @cached_property
    def unit(self) -> int:
        return (
            unit_at(self.method.code + self.loop.start) if self.loop else unit_of_method(self.method.address)
        )

    def __str__(self) -> str:
        return f"{self.method}{f' @ {self.loop.start}' if self.loop else ''}"


class Compiler:
    def __init__(self, program: Program, linker: Linker, backend: Backend) -> None:
        self._program, self._linker, self._backend = program, linker, backend
        self._state = JitState(program.region, JIT_STATE)
        self.last_report = ""

    def compile(self, subject: Subject) -> Translation:
        began, record, state = time.process_time_ns(), Unit(self._program.region, subject.unit), self._state
        # Stress compiles hundreds of the library's methods in any program.
        is_hasty = bool(state.stress) and not subject.method.holder.application
        translation = translate(self._program, subject.unit, subject.method, subject.loop, is_hasty)
        staged = time.process_time_ns()
        effort = HASTY if is_hasty else THOROUGH if translation.has_tight_loop else USUAL
        elf = self._backend.compile(translation.source, effort)
        if folder := os.environ.get("TJVM_JIT_DUMP"):
            Path(folder, f"{state.units}.ll").write_text(f"; {subject}\n{translation.source}")
            Path(folder, f"{state.units}.o").write_bytes(elf)
        code = self._linker.link(elf, FUNCTION)
        state.recompiled += record.code != 0
        record.result = _RESULTS.get(split_method(subject.method.descriptor)[1][0], jit.NARROW)
        record.code = code
        self._program.unit_sizes[subject.unit] = translation.size
        ended = time.process_time_ns()
        self.last_report = (
            f"{state.units:5} {subject}: {translation.size} instructions, {self._linker.top - code} bytes at "
            f"{code:#x}, {(staged - began) / 1e6:.0f} + {(ended - staged) / 1e6:.0f} ms"
        )
        state.units += 1
        state.code_size = self._linker.top - MACHINE_CODE.start
        state.compile_time += ended - began
        return translation
