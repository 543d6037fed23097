"""What /proc says about a process."""

import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tjvm.natives.host.status import BILLION

if TYPE_CHECKING:
    pass


class ProcessFacts(NamedTuple):
    parent: int
    cpu_nanoseconds: int
    started: int  # in milliseconds since the epoch


@functools.cache
def _booted() -> int:
    return int(Path("/proc/stat").read_text().partition("\nbtime ")[2].split()[0]) * 1000


def facts_of(pid: int) -> ProcessFacts | None:
    """None if there is no such process."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return None
    parent, user_ticks, system_ticks, start_ticks = (int(fields[index]) for index in (1, 11, 12, 19))
    per_second = os.sysconf("SC_CLK_TCK")
    cpu = (user_ticks + system_ticks) * BILLION // per_second
    return ProcessFacts(parent, cpu, _booted() + start_ticks * 1000 // per_second)
