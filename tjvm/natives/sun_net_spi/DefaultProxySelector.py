"""sun.net.spi.DefaultProxySelector. Proxies come from system properties, never from the desktop."""

from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants

if TYPE_CHECKING:
    pass

constants(__name__, init=False)
