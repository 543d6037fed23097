"""Builds the watching interpreter on first use, and loads it beside the plain one."""

import hashlib
import importlib
from collections.abc import Callable

from tjvm import cache, progress
from tjvm.codegen.native import compile_object, target_key
from tjvm.codegen.values import I32, I64
from tjvm.engine.kernel import Kernel
lazy from tjvm.codegen.builder import Module
lazy from tjvm.codegen.routines import define_routines
lazy from tjvm.engine.handlers import define_interpreter

_NAME = "watch"
# By memory model. They are imported only for a build, as they bring in every opcode.
_WATCHERS = {"sc": ("watching.watcher", "Watcher"), "weak": ("weak.watcher", "WeakWatcher")}
_PACKAGES = {"sc": ["watching"], "weak": ["watching", "weak"]}


def _build(memory: str) -> bytes:
    file, name = _WATCHERS[memory]
    module = Module()
    define_interpreter(module, _NAME, getattr(importlib.import_module(f"tjvm.explore.{file}"), name))
    for package in _PACKAGES[memory]:
        define_routines(module, f"tjvm.explore.{package}")
    return compile_object(str(module))


def load(kernel: Kernel, memory: str) -> Callable[[int], int]:
    """Gives what stands in for `kernel.interpret`."""
    own = [cache.source_key(f"explore/{package}") for package in _PACKAGES[memory]]
    sources = f"{kernel.source_key} {own} {target_key()}"
    build = progress.shown("generating the watching interpreter", lambda: _build(memory))
    kernel.load(bytes(cache.fetch(f"watcher-{memory}", hashlib.sha256(sources.encode()).hexdigest(), build)))
    return kernel.function(_NAME, I32, I64)
