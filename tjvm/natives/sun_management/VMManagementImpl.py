"""sun.management.VMManagementImpl: the counts behind the runtime, class-loading and thread beans."""

import os
from typing import TYPE_CHECKING

from tjvm.classes.loaders import Loader
from tjvm.engine.jit.records import JIT_STATE, JitState
from tjvm.natives.java_lang.Thread import platform_threads
from tjvm.natives.registry import native
from tjvm.natives.sun_management.ThreadImpl import Monitoring

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_SUPPORTED = (
    "compTimeMonitoringSupport",
    "currentThreadCpuTimeSupport",
    "otherThreadCpuTimeSupport",
    "objectMonitorUsageSupport",
    "synchronizerUsageSupport",
)
_MILLISECOND = 10**6


@native("getVersion0")
def get_version(thread: JavaThread) -> str:
    """Of the management interface."""
    return "4.0"


@native("initOptionalSupportFields")
def declare_support(thread: JavaThread) -> None:
    for name in _SUPPORTED:
        thread.vm.classes.boot("sun/management/VMManagementImpl").set_static(name, True)


@native("isThreadCpuTimeEnabled")
def is_cpu_time_enabled(thread: JavaThread, this: JavaObject) -> bool:
    return thread.vm.part(Monitoring).cpu_time


@native("isThreadAllocatedMemoryEnabled", "isThreadContentionMonitoringEnabled")
def is_unsupported_monitoring_enabled(thread: JavaThread, this: JavaObject) -> bool:
    return False


@native("getProcessId")
def get_process_id(thread: JavaThread, this: JavaObject) -> int:
    return os.getpid()


@native("getVmArguments0")
def get_arguments(thread: JavaThread, this: JavaObject) -> list[str]:
    return list(thread.vm.target.vm_options)


@native("getAvailableProcessors")
def get_processors(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.scheduler.strategy.processors


@native("getUptime0")
def get_uptime(thread: JavaThread, this: JavaObject) -> int:
    scheduler = thread.vm.scheduler
    return (scheduler.strategy.clock.now() - scheduler.began) // _MILLISECOND


@native("getStartupTime")
def get_start_time(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.part(Monitoring).start_time // _MILLISECOND


@native("getTotalCompileTime")
def get_compile_time(thread: JavaThread, this: JavaObject) -> int:
    return JitState(thread.vm.region, JIT_STATE).compile_time // _MILLISECOND


@native("getVerboseClass")
def is_verbose_class(thread: JavaThread, this: JavaObject) -> bool:
    return "class" in thread.vm.target.verbose


@native("getVerboseGC")
def is_verbose_gc(thread: JavaThread, this: JavaObject) -> bool:
    return "gc" in thread.vm.target.verbose


def _count_defined(thread: JavaThread, loader: Loader) -> int:
    classes = map(thread.vm.classes.at, loader.classes.values())
    return sum(klass.has_file and klass.loader is loader for klass in classes)


@native("getTotalClassCount")
def count_classes(thread: JavaThread, this: JavaObject) -> int:
    return sum(_count_defined(thread, loader) for loader in thread.vm.classes.loaders.by_id)


@native("getUnloadedClassCount")
def count_unloaded_classes(thread: JavaThread, this: JavaObject) -> int:
    return sum(_count_defined(thread, loader) for loader in thread.vm.classes.loaders.by_id if loader.is_gone)


@native("getTotalThreadCount")
def count_started_threads(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.threads.created


@native("getLiveThreadCount")
def count_live_threads(thread: JavaThread, this: JavaObject) -> int:
    return len(platform_threads(thread))


@native("getDaemonThreadCount")
def count_daemons(thread: JavaThread, this: JavaObject) -> int:
    return sum(each["holder"]["daemon"] for each in platform_threads(thread))


@native("getPeakThreadCount")
def get_peak_thread_count(thread: JavaThread, this: JavaObject) -> int:
    return thread.vm.threads.peak
