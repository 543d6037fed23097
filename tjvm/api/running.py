"""Run a program once."""

import functools
from dataclasses import replace
from typing import NamedTuple

import trio

from tjvm import vm
from tjvm.api.program import Program, as_bytes, target_of
from tjvm.natives.host.host import Host

_UTF_8 = {f"{stream}.encoding": "UTF-8" for stream in ("stdin", "stdout", "stderr")}


class Finished(NamedTuple):
    status: int
    """The program's exit status, or 3 if it deadlocked for good."""
    stdout: str
    stderr: str


def run(program: Program, *, stdin: str | bytes = b"", seed: int | None = None) -> Finished:
    """Run a program in this process and wait for it. A seed fixes the interleaving, the clock and hashes."""
    return trio.run(functools.partial(run_async, program, stdin=stdin, seed=seed))


async def run_async(program: Program, *, stdin: str | bytes = b"", seed: int | None = None) -> Finished:
    """As `run`, with each Java thread a task in the caller's Trio loop. Cancelling it ends the program."""
    target = await trio.to_thread.run_sync(target_of, program)  # it may have to wait for javac
    runtime = vm.create(replace(target, properties=_UTF_8 | target.properties), vm.Settings(seed=seed))
    out, err = bytearray(), bytearray()
    with runtime.cleanup:
        Host(runtime, stdin=as_bytes(stdin), stdout=out.extend, stderr=err.extend).install()
        status = await vm.serve(runtime)
    return Finished(status, out.decode(errors="replace"), err.decode(errors="replace"))


def run_attached(program: Program, settings: vm.Settings) -> int:
    """Run a program on this process's own streams and signals, as `tjvm run` does, and give its status."""
    return vm.run(target_of(program), settings)
