"""Names the faults in a jar's manifest of which the library's launcher shows only the effect."""

import re

from tjvm.classes.errors import JavaError
from tjvm.launch.errors import LaunchError
from tjvm.threads.thread import JavaThread


async def check_manifest(thread: JavaThread, path: str) -> None:
    jar = await thread.new("java/util/jar/JarFile", "(Ljava/lang/String;Z)V", path, False)
    try:
        await thread.call_virtual(jar, "getManifest", "()Ljava/util/jar/Manifest;")
    except JavaError as error:
        raise LaunchError(f"cannot read the manifest of {path}: {error.message}") from None
    entry = await thread.call_virtual(jar, "getManEntry", "()Ljava/util/jar/JarEntry;")
    data = entry and await thread.call_virtual(jar, "getBytes", "(Ljava/util/zip/ZipEntry;)[B", entry)
    text = bytes(data.data()).decode(errors="replace") if data else ""
    await thread.call_virtual(jar, "close", "()V")
    lost = re.split(r"[\r\n]", re.sub(r"(\r\n?|\n) ", "", text))[-1]
    problem = f"the manifest of {path} does not end with a newline, so its last line is ignored: {lost}"
    if lost.lower().startswith("main-class:"):
        raise LaunchError(problem)
    if lost.lower().startswith("class-path:"):  # the program may not need it
        thread.vm.say(f"tjvm: {problem}")
