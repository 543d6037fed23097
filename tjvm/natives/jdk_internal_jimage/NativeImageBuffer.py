"""jdk.internal.jimage.NativeImageBuffer."""

import contextlib
import os
from typing import TYPE_CHECKING

from tjvm.natives.host.host import host_of
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread


@native("getNativeMap")
async def map_image(thread: JavaThread, path: str) -> JavaObject | None:
    """The library reads its resources from the image that the VM reads its classes from."""
    image = thread.vm.classes.library.path
    if os.path.realpath(path) != os.path.realpath(image):
        return None
    host = host_of(thread)
    with contextlib.closing(host.files.open(os.fsencode(image), os.O_RDONLY, 0)) as file:
        size = file.size()
        address = host.map(file, 0, size, writable=False, shared=False)
    return await thread.new("java/nio/DirectByteBuffer", "(JJ)V", address, size)
