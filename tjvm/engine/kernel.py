"""The kernel: the native code that tjvm generates for itself on first use, and keeps in the cache."""

import hashlib
import marshal

from tjvm import cache, progress
from tjvm.codegen.native import NativeCode, compile_object, target_key
from tjvm.codegen.values import I32, I64
lazy from tjvm.codegen.builder import Module
lazy from tjvm.codegen.routines import define_routines
lazy from tjvm.engine.handlers import define_interpreter
lazy from tjvm.engine.intrinsics import INTRINSICS

_INTERPRETER = "interpret"


def source_key() -> str:
    return cache.source_key("codegen", "heap", "engine", "classes/records.py", without="jit")


def _build() -> bytes:
    module = Module()
    define_interpreter(module, _INTERPRETER)
    define_routines(module, "tjvm.heap", "tjvm.engine")
    entries = {intrinsic.key: entry for entry, intrinsic in enumerate(INTRINSICS, 1)}
    return marshal.dumps((compile_object(str(module)), entries))


class Kernel(NativeCode):
    def __init__(self, base: int) -> None:
        super().__init__(base)
        self.source_key = source_key()
        key = hashlib.sha256(f"{self.source_key} {target_key()}".encode()).hexdigest()
        self.intrinsics: dict[str, int]
        build = progress.shown("generating the interpreter", _build)
        object_code, self.intrinsics = marshal.loads(cache.fetch("kernel", key, build))
        self.load(object_code)
        self.interpret = self.function(_INTERPRETER, I32, I64)
