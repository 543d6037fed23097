"""sun.net.dns.ResolverConfigurationImpl."""

from typing import TYPE_CHECKING

from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@native("fallbackDomain0")
def domain(thread: JavaThread) -> str | None:
    return host_of(thread).name.partition(".")[2] or None
