"""sun.nio.ch.NativeSocketAddress: the layout of Linux's sockaddr_in and sockaddr_in6."""

import socket
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import constants

if TYPE_CHECKING:
    pass

constants(__name__, AFINET=socket.AF_INET, AFINET6=socket.AF_INET6, sizeofFamily=2, offsetFamily=0)
constants(__name__, sizeofSockAddr4=16, offsetSin4Port=2, offsetSin4Addr=4)
constants(
    __name__,
    sizeofSockAddr6=28,
    offsetSin6Port=2,
    offsetSin6FlowInfo=4,
    offsetSin6Addr=8,
    offsetSin6ScopeId=24,
)
