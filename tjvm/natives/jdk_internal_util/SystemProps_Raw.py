"""jdk.internal.util.SystemProps.Raw: where the system properties come from."""

import locale
import os
import pwd
import sys

from tjvm import __version__, library
from tjvm.natives.registry import native
from tjvm.threads.thread import JavaThread

_ARCHITECTURES = {"x86_64": "amd64"}


@native("vmProperties")
def vm_properties(thread: JavaThread) -> list[str]:
    target = thread.vm.target
    libraries = [
        *filter(None, [os.environ.get("LD_LIBRARY_PATH")]),
        "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib",
    ]
    properties = {
        "java.home": str(library.HOME),
        "java.class.path": os.pathsep.join(target.class_path),
        "java.library.path": os.pathsep.join(libraries),
        "sun.boot.library.path": str(library.HOME / "lib"),
        "sun.java.command": " ".join([target.main, *target.arguments]),
        "sun.java.launcher": "SUN_STANDARD",
        "java.vm.specification.name": "Java Virtual Machine Specification",
        "java.vm.specification.vendor": "Oracle Corporation",
        "java.vm.specification.version": library.version().partition(".")[0],
        "java.vm.name": "tjvm",
        "java.vm.vendor": "tjvm",
        "java.vm.version": __version__,
        "java.vm.info": "interpreted mode" if target.interpret_only else "mixed mode",
        "jdk.debug": "release",
        **({} if target.interpret_only else {"sun.management.compiler": "tjvm on LLVM"}),
        **target.properties,
    }
    return [text for pair in properties.items() for text in pair]


@native("platformProperties")
def platform_properties(thread: JavaThread) -> list[str | None]:
    """In the order of the class's own index constants."""
    system, encoding = os.uname(), locale.getencoding()
    values = {
        **_locale("display", "LC_MESSAGES"),
        **_locale("format", "LC_CTYPE"),
        **_user(),
        "file_separator": "/",
        "path_separator": ":",
        "line_separator": "\n",
        "java_io_tmpdir": "/tmp",
        "native_encoding": encoding,
        "sun_jnu_encoding": encoding,
        "os_name": system.sysname,
        "os_version": system.release,
        "os_arch": _ARCHITECTURES.get(system.machine, system.machine),
        "sun_arch_data_model": "64",
        "sun_cpu_endian": sys.byteorder,
        "sun_io_unicode_encoding": f"Unicode{sys.byteorder.capitalize()}",
        "user_dir": os.getcwd(),
    }
    raw = thread.vm.classes.boot("jdk/internal/util/SystemProps$Raw")
    by_index = {raw.static(f"_{name}_NDX"): value for name, value in values.items()}
    return [by_index.get(index) for index in range(raw.static("FIXED_LENGTH"))]


def _locale(use: str, category: str) -> dict[str, str]:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", category, "LANG"))), "C")
    language, _, country = name.partition(".")[0].partition("@")[0].partition("_")
    if name in ("C", "POSIX"):
        language, country = "en", "US"
    return {f"{use}_language": "en" if language == "C" else language} | (
        {f"{use}_country": country} if country else {}
    )


def _user() -> dict[str, str]:
    try:
        entry = pwd.getpwuid(os.getuid())
    except KeyError:
        return {"user_name": "?", "user_home": os.environ.get("HOME", "?")}
    return {"user_name": entry.pw_name, "user_home": entry.pw_dir}
