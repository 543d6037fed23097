"""From LLVM IR to machine code that this process can call."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm

from tjvm.codegen.routines import Routine
from tjvm.codegen.values import F32, F64, I1, I32, I64, VOID

_C_TYPES: dict[str, Any] = {
    VOID: None, I1: ctypes.c_bool, I32: ctypes.c_int32, I64: ctypes.c_int64,
    F32: ctypes.c_float, F64: ctypes.c_double,
}  # fmt: skip


@functools.cache
def host() -> tuple[str, str, str]:
    """The triple, processor and features that machine code built here depends on."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_key() -> str:
    return repr((host(), llvm.llvm_version_info))


def target_machine(level: int = 2) -> Any:
    triple, processor, features = host()
    # Position-independent small code reaches its own tables directly, wherever it is loaded.
    return llvm.Target.from_triple(triple).create_target_machine(
        processor, features, opt=level, reloc="pic", codemodel="small"
    )


def compile_object(source: str, machine: Any = None) -> bytes:
    machine = machine or target_machine()
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


class NativeCode:
    """Object code loaded into this process, working on the region mapped at `base`."""

    def __init__(self, base: int) -> None:
        self._base = ctypes.c_void_p(base)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._bound: dict[Routine, Callable[..., Any]] = {}

    def load(self, object_code: bytes) -> None:
        """Later objects may call the functions of earlier ones."""
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._engine.finalize_object()

    def address_of(self, name: str) -> int:
        address: int = self._engine.get_function_address(name)
        if not address:
            raise LookupError(f"{name} is not in the kernel")
        return address

    def function(self, name: str, returns: str, *parameters: str) -> Callable[..., Any]:
        # PYFUNCTYPE keeps Python's lock: a time slice is short, and handing the lock over is not free.
        prototype = ctypes.PYFUNCTYPE(
            _C_TYPES[returns], ctypes.c_void_p, *(_C_TYPES[each] for each in parameters)
        )
        return functools.partial(prototype(self.address_of(name)), self._base)

    def __getitem__(self, routine: Routine) -> Callable[..., Any]:
        if routine not in self._bound:
            self._bound[routine] = self.function(routine.name, routine.returns, *routine.parameters)
        return self._bound[routine]
