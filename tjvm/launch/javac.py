"""Find the user's Java compiler and call it. tjvm uses it for compiling only."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
lazy import subprocess

from tjvm.launch.errors import LaunchError

RELEASE = 25
"""The Java release that tjvm runs."""

_QUICK_START = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC")


class Javac(NamedTuple):
    path: Path
    version: str

    @property
    def release(self) -> int:
        found = re.match(r"(?:1\.)?([0-9]+)", self.version)
        return int(found[1]) if found else 0

    def run(self, arguments: Sequence[str]) -> tuple[bool, str]:
        """Whether the compiler succeeded, and what it said."""
        try:
            done = subprocess.run(
                [self.path, *_QUICK_START, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
        except OSError as error:
            raise LaunchError(f"cannot start {self.path}: {error.strerror}") from None
        return done.returncode == 0, done.stdout


def find_javac() -> Javac:
    """The compiler that fits best, among $JAVA_HOME's, the one on PATH and those installed beside them."""
    found = [_identify(path) for path in dict.fromkeys(_candidates())]
    if not any(javac.release >= RELEASE for javac in found):
        found = [javac if javac.version else _ask_version(javac) for javac in found]
    if not found:
        raise LaunchError(
            f"running a .java file needs javac: install a JDK ({RELEASE} is best; on Debian or Ubuntu, "
            "`apt install default-jdk-headless`) or set JAVA_HOME. Classes and jars run without one"
        )
    return max(found, key=lambda javac: (min(javac.release, RELEASE), javac.release == RELEASE))


def _candidates() -> Iterator[Path]:
    chosen = [shutil.which("javac")]
    if home := os.environ.get("JAVA_HOME"):
        chosen.insert(0, shutil.which(os.path.join(home, "bin", "javac")))
    for path in filter(None, chosen):
        real = Path(path).resolve()
        # A version manager's shim may go by the name that it was called under.
        yield real if real.name == "javac" else Path(path)
        if (real.parent.parent / "release").is_file():
            for release in sorted(real.parent.parent.parent.glob("*/release")):
                if beside := shutil.which(release.parent / "bin" / "javac"):
                    yield Path(beside).resolve()


def _identify(path: Path) -> Javac:
    """Reading a JDK's `release` file is a thousand times quicker than asking its compiler."""
    try:
        found = re.search(rb'^JAVA_VERSION="(.*)"', (path.parent.parent / "release").read_bytes(), re.M)
    except OSError:
        found = None
    return Javac(path, found[1].decode(errors="replace") if found else "")


def _ask_version(javac: Javac) -> Javac:
    found = re.search(r"^javac (\S+)", javac.run(["-version"])[1], re.M)
    return javac._replace(version=found[1]) if found else javac
