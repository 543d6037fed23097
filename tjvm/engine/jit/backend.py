"""From a unit's LLVM text to an object file."""

from __future__ import annotations

from typing import Any

import llvmlite.binding as llvm

from tjvm.codegen.native import target_machine

# The translator has already inlined, folded and dropped repeated checks and loads. Outside tight loops, LLVM's
# full pipeline finds little more, and takes seven times as long as these.
_FEW_PASSES = ("sroa", "simplify_cfg", "instruction_combine", "jump_threading", "simplify_cfg")


class Backend:
    def __init__(self) -> None:
        self._machine = target_machine()
        self._layout = str(self._machine.target_data)

    def optimize(self, source: str, thoroughly: bool) -> Any:
        module = llvm.parse_assembly(source, llvm.create_context())
        module.triple, module.data_layout = self._machine.triple, self._layout
        module.verify()
        with (
            llvm.create_pipeline_tuning_options(speed_level=2) as options,
            llvm.create_pass_builder(self._machine, options) as builder,
            builder.getModulePassManager() if thoroughly else llvm.create_new_module_pass_manager() as passes,
        ):
            for name in () if thoroughly else _FEW_PASSES:
                getattr(passes, f"add_{name}_pass")()
            passes.run(module, builder)
        return module

    def compile(self, source: str, thoroughly: bool) -> bytes:
        with self.optimize(source, thoroughly) as module:
            return bytes(self._machine.emit_object(module))
