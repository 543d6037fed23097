"""com.sun.management.internal.OperatingSystemImpl: what Linux says of the machine and of this process."""

import os
import resource
import time
from pathlib import Path
from typing import TYPE_CHECKING

from tjvm.natives.registry import native
from tjvm.threads.runtime import Runtime

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_MEMINFO = {
    "getTotalMemorySize0": "MemTotal",
    "getFreeMemorySize0": "MemFree",
    "getTotalSwapSpaceSize0": "SwapTotal",
    "getFreeSwapSpaceSize0": "SwapFree",
}


def _bytes_in(path: str, key: str) -> int:
    rows = (line.split() for line in Path(path).read_text().splitlines())
    return next(int(row[1]) * 1024 for row in rows if row[0] == f"{key}:")


def _ticks(cpu: str) -> tuple[float, float]:
    """Busy, and in all."""
    rows = (line.split() for line in Path("/proc/stat").read_text().splitlines())
    counts = next(([int(count) for count in row[1:9]] for row in rows if row[0] == cpu), [])
    return sum(counts) - sum(counts[3:5]), sum(counts)


class _Loads:
    """A load is the share of time spent busy since it was last asked for."""

    def __init__(self, vm: Runtime) -> None:
        self._last: dict[str, tuple[float, float]] = {}

    def since_last(self, key: str, busy: float, total: float) -> float:
        busy_before, total_before = self._last.get(key, (0, 0))
        self._last[key] = busy, total
        return min((busy - busy_before) / (total - total_before), 1.0) if total > total_before else 0.0


@native("initialize0")
def initialize(thread: JavaThread) -> None:
    """The library's C code reads the page size here."""


def _declare_size(name: str, key: str) -> None:
    @native(name)
    def get_size(thread: JavaThread, this: JavaObject) -> int:
        return _bytes_in("/proc/meminfo", key)


for _name, _key in _MEMINFO.items():
    _declare_size(_name, _key)


@native("getCommittedVirtualMemorySize0")
def get_virtual_size(thread: JavaThread, this: JavaObject) -> int:
    return _bytes_in("/proc/self/status", "VmSize")


@native("getMaxFileDescriptorCount0")
def get_descriptor_limit(thread: JavaThread, this: JavaObject) -> int:
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


@native("getOpenFileDescriptorCount0")
def count_descriptors(thread: JavaThread, this: JavaObject) -> int:
    return len(list(Path("/proc/self/fd").iterdir())) - 1  # listing them takes one


@native("getProcessCpuTime0")
def get_cpu_time(thread: JavaThread, this: JavaObject) -> int:
    return time.process_time_ns()


@native("getProcessCpuLoad0")
def get_process_load(thread: JavaThread, this: JavaObject) -> float:
    busy = time.process_time() * os.sysconf("SC_CLK_TCK")
    return thread.vm.part(_Loads).since_last("process", busy, _ticks("cpu")[1])


@native("getCpuLoad0")
def get_load(thread: JavaThread, this: JavaObject) -> float:
    return thread.vm.part(_Loads).since_last("cpu", *_ticks("cpu"))


@native("getSingleCpuLoad0")
def get_single_load(thread: JavaThread, this: JavaObject, number: int) -> float:
    return thread.vm.part(_Loads).since_last(f"cpu{number}", *_ticks(f"cpu{number}"))


@native("getHostTotalCpuTicks0")
def get_total_ticks(thread: JavaThread, this: JavaObject) -> int:
    """In nanoseconds, despite its name."""
    return int(_ticks("cpu")[1]) * 10**9 // os.sysconf("SC_CLK_TCK")


@native("getHostConfiguredCpuCount0")
def count_configured_cpus(thread: JavaThread, this: JavaObject) -> int:
    return os.sysconf("SC_NPROCESSORS_CONF")


@native("getHostOnlineCpuCount0")
def count_online_cpus(thread: JavaThread, this: JavaObject) -> int:
    return os.sysconf("SC_NPROCESSORS_ONLN")
