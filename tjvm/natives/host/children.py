"""The processes that a program starts."""

import contextlib
import errno
import os
import shutil
import subprocess
from select import POLLIN
from typing import TYPE_CHECKING

from tjvm import linux
from tjvm.natives.host.host import Host, host_of
from tjvm.natives.host.resources import OpenFile, StandardStream, SystemFile
from tjvm.natives.host.status import failure

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_DEFAULT_PATH = ":/bin:/usr/bin"


class Child:
    def __init__(
        self,
        host: Host,
        words: list[bytes],
        environment: dict[bytes, bytes],
        directory: bytes | None,
        streams: list[OpenFile],
    ) -> None:
        """The program is looked for on the parent's PATH, as the JDK does."""
        self._relays: dict[OpenFile, int] = {}
        program = words[0]
        if b"/" not in program:
            program = shutil.which(program, path=host.environment.get("PATH", _DEFAULT_PATH)) or b""
        stdin, stdout, stderr = (
            self._descriptor(file, is_input=not index) for index, file in enumerate(streams)
        )

        def start(*arguments: bytes, executable: bytes) -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                arguments, 0, executable, stdin, stdout, stderr, cwd=directory, env=environment
            )

        try:
            if not program:
                raise failure(errno.ENOENT)
            self.process = start(*words, executable=program)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                self._deliver()
                raise
            self.process = start(b"/bin/sh", program, *words[1:], executable=b"/bin/sh")

    def _descriptor(self, file: OpenFile, is_input: bool) -> int:
        """A file that exists only in Python gets an anonymous real one as a relay."""
        if isinstance(file, SystemFile):
            if not isinstance(file, StandardStream):
                os.set_blocking(file.descriptor, True)
            return file.descriptor
        if file not in self._relays:
            self._relays[file] = linux.memory_file("tjvm-relay")
            if is_input:
                data = memoryview(bytearray(file.available()))
                os.pwrite(self._relays[file], data[: file.read(data)], 0)
        return self._relays[file]

    def _deliver(self) -> None:
        while self._relays:
            file, relay = self._relays.popitem()
            with open(relay, "rb") as stream, contextlib.suppress(OSError):  # input takes nothing back
                stream.seek(0)
                file.write(memoryview(stream.read()))

    async def exit_status(self, thread: JavaThread) -> int:
        if self.process.poll() is None:
            with contextlib.closing(SystemFile(linux.process_file(self.process.pid))) as ended:
                while self.process.poll() is None:
                    await host_of(thread).waiters.wait(thread, (ended,), POLLIN)
        self._deliver()
        status = self.process.returncode
        return 128 - status if status < 0 else status

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        while self._relays:
            os.close(self._relays.popitem()[1])
