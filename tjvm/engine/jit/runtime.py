"""The JIT's part of the kernel: the profiling interpreter, and the ways in and out of compiled code."""

import hashlib
import marshal

from tjvm import cache
from tjvm.codegen import memory
from tjvm.codegen.builder import Module
from tjvm.codegen.flow import give
from tjvm.codegen.native import compile_object, target_key
from tjvm.codegen.values import I32, VOID, Value
from tjvm.engine import interpreter, kernel
from tjvm.engine.handlers import define_interpreter
from tjvm.engine.jit.attachment import EXPORT, INTERPRETER
from tjvm.engine.jit.entering import refill, run_unit
from tjvm.engine.jit.profiling import ProfilingInterpreter, note_class
from tjvm.engine.jit.records import IMPORTS
from tjvm.engine.jit.sampling import sample
from tjvm.engine.jit.spilling import SPILL, define_spill, rebuild_frames

# What LLVM may call on its own account.
_C_LIBRARY = ("memcpy", "memmove", "memset", "bcmp", "fmod", "fmodf", "fma", "fmaf", "floor", "ceil", "rint")


def _build() -> bytes:
    module = Module()
    define_interpreter(module, INTERPRETER, ProfilingInterpreter)
    prefix = f"internal {interpreter.CONVENTION}"
    with module.function(f"{INTERPRETER}.compiled", I32, interpreter.PARAMETERS, prefix, "noinline"):
        run_unit(ProfilingInterpreter(INTERPRETER))
    for routine in note_class, sample, rebuild_frames, refill:
        routine.define(module)
    define_spill(module)

    # Compiled code comes from the same definitions as the interpreter, so it calls the same functions.
    for name in _C_LIBRARY:
        module.declarations.setdefault(name, f"declare void @{name}() nobuiltin")
    imports = [SPILL, refill.name, *(name for name in module.declarations if not name.startswith("llvm."))]
    with module.function(EXPORT, VOID, []):
        for index, name in enumerate(imports):
            memory.store(IMPORTS + 8 * index, Value("ptr", f'@"{name}"'))
        give()
    return marshal.dumps((compile_object(str(module)), imports))


def fetch() -> tuple[bytes, list[str]]:
    """Its object code, and the names of the functions whose addresses it lists at IMPORTS."""
    files = ("records", "profiling", "entering", "sampling", "spilling", "runtime", "attachment")
    sources = cache.source_key(*(f"engine/jit/{name}.py" for name in files))
    key = hashlib.sha256(f"{kernel.source_key()} {sources} {target_key()}".encode()).hexdigest()
    runtime: tuple[bytes, list[str]] = marshal.loads(cache.fetch("jit", key, _build))
    return runtime
