"""The kernel has nothing in it that is particular to one processor."""

import llvmlite.binding as llvm

from tjvm.codegen.builder import Module
from tjvm.codegen.native import compile_object
from tjvm.codegen.routines import define_routines
from tjvm.engine.handlers import define_interpreter

_ELF_MACHINE, _AARCH64 = slice(18, 20), 183


def test_the_kernel_compiles_for_arm64():
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("aarch64-unknown-linux-gnu")
    module = Module()
    define_interpreter(module, "interpret")
    define_routines(module, "tjvm.heap", "tjvm.engine")
    code = compile_object(str(module), target.create_target_machine(reloc="pic", codemodel="small"))
    assert int.from_bytes(code[_ELF_MACHINE], "little") == _AARCH64
