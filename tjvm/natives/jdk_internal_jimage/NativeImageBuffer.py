"""jdk.internal.jimage.NativeImageBuffer."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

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
    with open(image, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        address = thread.vm.heap.off_heap.map_file(file.fileno(), 0, size, writable=False, shared=False)
    return await thread.new("java/nio/DirectByteBuffer", "(JJ)V", address, size)
