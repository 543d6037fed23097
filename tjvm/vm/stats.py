"""What `--stats` prints."""

import os
import time

from tjvm.engine.jit.records import JIT_STATE, JitState
from tjvm.engine.records import TRAP_NAMES
from tjvm.heap.region import MB
from tjvm.threads.carriers.pool import Carriers, runs_in_parallel
from tjvm.threads.runtime import Runtime


def summary(vm: Runtime) -> str:
    heap = vm.heap
    traps = ", ".join(
        f"{count} {name}" for name, count in zip(TRAP_NAMES, vm.trap_counts, strict=False) if count
    )
    rows = {
        "traps": traps,
        "switches": vm.scheduler.switches,
        "threads": f"{heap.state.thread_count - 1} at most",
        "classes": sum(len(loader.classes) for loader in vm.classes.loaders.by_id),
        "collections": f"{heap.state.collections}, of which {heap.state.full_collections} full",
        "heap": f"{heap.used / MB:.1f} MB used of {heap.committed / MB:.1f} MB",
        "compiled": _compiled(JitState(vm.region, JIT_STATE)),
        **_processes(vm),
    }
    return "\n".join(f"tjvm: {name:12}{value}" for name, value in rows.items())


def _compiled(jit: JitState) -> str:
    failed = f", {jit.faults} that the compiler failed on" if jit.faults else ""
    return (
        f"{jit.units} methods and loops ({jit.recompiled} again) into {jit.code_size / MB:.1f} MB "
        f"in {jit.compile_time / 1e9:.2f} s, {jit.spills} spills{failed}"
    )


def _processes(vm: Runtime) -> dict[str, str]:
    def account(pid: int, work: str, refills: int, retries: int) -> str:
        return f"pid {pid}, {work}, {refills} TLAB refills, {retries} CAS retries"

    carriers = vm.part(Carriers).started if runs_in_parallel(vm.settings) else []
    with vm.heap.stop_the_world():  # so that trips under way are counted
        refills, retries = vm.heap.allocation_counts()
    refills -= sum(each.tlab_refills for each in carriers)
    retries -= sum(each.allocation_retries for each in carriers)
    rows = {"process 1": account(os.getpid(), f"{time.process_time():.2f} s of CPU", refills, retries)}
    for number, each in enumerate(carriers, 2):
        work = f"{each.seconds:.2f} s of CPU in {each.trips} trips"
        rows[f"process {number}"] = account(
            each.process.pid, work, each.tlab_refills, each.allocation_retries
        )
    return rows
