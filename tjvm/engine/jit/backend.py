"""From a unit's LLVM IR to an object file."""

from typing import Any

import llvmlite.binding as llvm

from tjvm.codegen.native import target_machine

HASTY, USUAL, THOROUGH = range(3)

# The translator has already inlined, folded and dropped repeated checks and loads. Outside tight loops,
# LLVM's full pipeline finds little more, and takes seven times as long as these.
_PASSES = {
    HASTY: ("sroa",),
    USUAL: ("sroa", "simplify_cfg", "instruction_combine", "jump_threading", "simplify_cfg"),
}


class Backend:
    def __init__(self) -> None:
        self._machine, self._hasty_machine = target_machine(), target_machine(0)
        self._layout = str(self._machine.target_data)

    def compile(self, source: str, effort: int) -> bytes:
        with llvm.create_context() as context, llvm.parse_assembly(source, context) as module:
            module.triple, module.data_layout = self._machine.triple, self._layout
            module.verify()
            self._optimize(module, effort)
            return bytes((self._hasty_machine if effort == HASTY else self._machine).emit_object(module))

    def _optimize(self, module: Any, effort: int) -> None:
        with (
            llvm.create_pipeline_tuning_options(speed_level=2) as options,
            llvm.create_pass_builder(self._machine, options) as builder,
            builder.getModulePassManager()
            if effort == THOROUGH
            else llvm.create_new_module_pass_manager() as passes,
        ):
            for name in _PASSES.get(effort, ()):
                getattr(passes, f"add_{name}_pass")()
            passes.run(module, builder)
