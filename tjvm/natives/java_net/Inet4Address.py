"""java.net.Inet4Address."""

from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants

if TYPE_CHECKING:
    pass

constants(__name__, init=None)
