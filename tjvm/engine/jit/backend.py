"""From a unit's LLVM text to an object file."""

from __future__ import annotations

import llvmlite.binding as llvm

from tjvm.codegen.native import target_machine


class Backend:
    def __init__(self, optimizes: bool = True) -> None:
        self._machine = target_machine(2 if optimizes else 1)
        self._layout = str(self._machine.target_data)
        self._optimizes = optimizes

    def optimize(self, source: str, has_loops: bool) -> llvm.ModuleRef:
        module = llvm.parse_assembly(source, llvm.create_context())
        module.triple, module.data_layout = self._machine.triple, self._layout
        module.verify()
        with llvm.create_pipeline_tuning_options(speed_level=2) as options:
            options.loop_vectorization = options.loop_interleaving = options.loop_unrolling = True
            with llvm.create_pass_builder(self._machine, options) as builder:
                with builder.getModulePassManager() as passes:
                    passes.run(module, builder)
        return module

    def compile(self, source: str, has_loops: bool) -> bytes:
        with self.optimize(source, has_loops) as module:
            return bytes(self._machine.emit_object(module))
