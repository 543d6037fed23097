"""com.sun.security.auth.module.UnixSystem."""

import contextlib
import os
import pwd
from typing import TYPE_CHECKING

from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getUnixInfo")
def describe_user(thread: JavaThread, this: JavaObject) -> None:
    this["uid"], this["gid"] = os.getuid(), os.getgid()
    this["groups"] = thread.vm.classes.array_from("[J", os.getgroups())
    with contextlib.suppress(KeyError):
        this["username"] = pwd.getpwuid(os.getuid()).pw_name
