"""What `--stats` prints."""

from __future__ import annotations

from tjvm.engine.records import TRAP_NAMES
from tjvm.heap.region import MB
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
    }
    return "\n".join(f"tjvm: {name:12}{value}" for name, value in rows.items())
