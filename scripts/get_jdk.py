"""Print the home of a JDK 25. If the machine has none, install conda-forge's under the given folder."""

import asyncio
import contextlib
import subprocess
import sys
from pathlib import Path

lazy import rattler

from tjvm.launch import LaunchError
from tjvm.launch.javac import RELEASE, find_javac


def installed() -> Path | None:
    with contextlib.suppress(LaunchError):
        if (javac := find_javac()).release == RELEASE:
            return javac.path.parent.parent
    return None


async def install(prefix: Path) -> Path:
    print(f"Installing OpenJDK {RELEASE} from conda-forge into {prefix}", file=sys.stderr)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "py-rattler"], stdout=sys.stderr, check=True
    )
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [f"openjdk {RELEASE}.*"], virtual_packages=machine)
    await rattler.install(packages, target_prefix=prefix, show_progress=False)
    return prefix / "lib" / "jvm"


if __name__ == "__main__":
    print(installed() or asyncio.run(install(Path(sys.argv[1]).resolve())))
