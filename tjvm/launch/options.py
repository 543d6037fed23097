"""The options of the `java` launcher, and what each means here."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from tjvm.launch.argfiles import read_argfile, read_variable
from tjvm.launch.errors import LaunchError

CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
MODULE_OPTIONS = ("-m", "--module")

# The library reads the module options from these properties. A final dot takes a running number.
_PROPERTY_FOR = {
    "--add-exports": "jdk.module.addexports.",
    "--add-modules": "jdk.module.addmods.",
    "--add-opens": "jdk.module.addopens.",
    "--add-reads": "jdk.module.addreads.",
    "--enable-native-access": "jdk.module.enable.native.access.",
    "--illegal-native-access": "jdk.module.illegal.native.access",
    "--limit-modules": "jdk.module.limitmods",
    "--module-path": "jdk.module.path",
    "--patch-module": "jdk.module.patch.",
    "--sun-misc-unsafe-memory-access": "sun.misc.unsafe.memory.access",
    "--upgrade-module-path": "jdk.module.upgrade.path",
}
TAKES_A_VALUE = frozenset({*CLASS_PATH_OPTIONS, *MODULE_OPTIONS, *_PROPERTY_FOR, "-p", "--source"})

_VERSION_OPTIONS = ("-version", "--version", "-showversion", "--show-version")
_ASSERTIONS = re.compile(r"-(ea|da|enableassertions|disableassertions)(?::(.*))?")
_SIZE = re.compile(r"([0-9]{1,20})([kmgt]?)", re.IGNORECASE | re.ASCII)
_SMALLEST_HEAP = 2 << 20

_REFUSED = {
    "-javaagent": "tjvm does not run agents",
    "-agentlib": "tjvm does not run agents",
    "-agentpath": "tjvm does not run agents",
    "-Xrunjdwp": "tjvm has no debug port; `tjvm step` is its debugger",
    "-Xbootclasspath": "put those classes on the class path",
    "-Xbootclasspath/a": "put those classes on the class path",
    "-Xbootclasspath/p": "put those classes on the class path",
    "-noverify": "tjvm runs only verified code",
    "-Xverify:none": "tjvm runs only verified code",
    "-splash": "tjvm has no graphical display",
    "-XX:Flags": "use an @argfile",
    "-XX:VMOptionsFile": "use an @argfile",
    "-XX:OnError": "tjvm runs no command on an error",
    "-XX:OnOutOfMemoryError": "tjvm runs no command on an error",
    "-XX:+ExitOnOutOfMemoryError": "tjvm always throws OutOfMemoryError",
    "-XX:+CrashOnOutOfMemoryError": "tjvm always throws OutOfMemoryError",
    "-XX:StartFlightRecording": "tjvm has no flight recorder",
    **dict.fromkeys(
        ["--list-modules", "--describe-module", "-d", "--validate-modules", "--dry-run", "-XshowSettings"],
        "tjvm only runs programs",
    ),
}

# These tune or observe HotSpot, and no correct program depends on them.
_TUNING = re.compile(
    r"-XX:.+|-Xm[sn].+|-Xlog(:.*|gc:.+)?|-Xshare:(auto|on|off)|-Xverify(:all|:remote)?|-Xcheck:jni"
    r"|-X(batch|comp|debug|diag|noclassgc|rs)|-server|-client|--(finalization|illegal-access)=.+"
)


@dataclass
class Options:
    """What the words before the program have said so far. Of two that disagree, the later holds."""

    class_path: str | None = None
    is_jar: bool = False
    module: str | None = None
    source_release: str | None = None
    properties: dict[str, str] = field(default_factory=dict)
    assertions: list[tuple[str, bool]] = field(default_factory=list)
    system_assertions: bool = False
    max_heap: int | None = None
    stack_size: int | None = None
    interpret_only: bool = False
    enable_preview: bool = False
    verbose: set[str] = field(default_factory=set)
    show_version: bool = False
    only_version: bool = False
    vm_options: list[str] = field(default_factory=list)
    expands_argfiles: bool = True

    def read_environment(self) -> None:
        for name in ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"):
            words = read_variable(name)
            try:
                rest = self.read(words)
            except LaunchError as error:
                raise LaunchError(f"in {name}: {error}") from None
            if rest or self.is_jar or self.module or self.only_version:
                raise LaunchError(f"{name} may hold options only, not what to run")

    def read(self, words: Iterable[str]) -> list[str]:
        """Take in the leading options. What is left is the program and its arguments."""
        typed, filed = deque(words), deque[str]()

        def next_word() -> str | None:
            while not filed and typed:
                word = typed.popleft()
                if word == "@" or not word.startswith("@") or not self.expands_argfiles:
                    return word
                if word.startswith("@@"):
                    return word[1:]
                filed.extend(read_argfile(word[1:]))
            return filed.popleft() if filed else None

        while self.module is None and (word := next_word()) is not None:
            if not word.startswith("-"):
                return [word, *filed, *typed]
            name, equals, attached = word.partition("=")
            if word in TAKES_A_VALUE:
                value = next_word()
                if value is None or (value.startswith("-") and word not in CLASS_PATH_OPTIONS):
                    raise LaunchError(f"{word} needs a value")
                self._set(word, value)
            elif equals and name.startswith("--") and name in TAKES_A_VALUE:
                self._set(name, attached)
            elif not self._launcher_flag(word):
                self._vm_flag(word)
                self.vm_options.append(word)
        return [*filed, *typed]

    def _set(self, name: str, value: str) -> None:
        if name in CLASS_PATH_OPTIONS:
            self.class_path = value
        elif not value:
            raise LaunchError(f"{name} needs a value")
        elif name in MODULE_OPTIONS:
            self.module = value
        elif name == "--source":
            self.source_release = value
        else:
            name = "--module-path" if name == "-p" else name
            key = _PROPERTY_FOR[name]
            if key.endswith("."):
                key += str(sum(earlier.startswith(key) for earlier in self.properties))
            self.properties[key] = value
            self.vm_options.append(f"{name}={value}")

    def _launcher_flag(self, word: str) -> bool:
        if word == "-jar":
            self.is_jar = True
        elif word == "--disable-@files":
            self.expands_argfiles = False
        elif word in _VERSION_OPTIONS:
            self.show_version = True
            self.only_version |= "show" not in word
        else:
            return False
        return True

    def _vm_flag(self, word: str) -> None:
        if word.startswith("-D"):
            self._define(*word[2:].partition("=")[::2])
        elif found := _ASSERTIONS.fullmatch(word):
            self.assertions.append((found[2] or "", found[1].startswith("e")))
        elif word in ("-esa", "-enablesystemassertions", "-dsa", "-disablesystemassertions"):
            self.system_assertions = word.startswith("-e")
        elif found := re.match("-Xmx|-XX:MaxHeapSize=", word):
            self.max_heap = _size(word, found.end())
            if self.max_heap < _SMALLEST_HEAP:
                raise LaunchError(f"{word} is too small a heap; give a unit, as in -Xmx512m")
        elif word.startswith("-Xss"):
            self.stack_size = _size(word, len("-Xss")) or None
        elif word.startswith("-XX:ThreadStackSize="):
            self.stack_size = _size(word, word.index("=") + 1) << 10 or None
        elif word in ("-Xint", "-Xmixed"):
            self.interpret_only = word == "-Xint"
        elif word == "--enable-preview":
            self.enable_preview = True
        elif word == "--show-module-resolution":
            self.properties["jdk.module.showModuleResolution"] = "true"
        elif found := re.fullmatch("-verbose(?::(class|gc|module|jni))?", word):
            self.verbose.add(found[1] or "class")
        else:
            _accept_as_tuning(word)

    def _define(self, key: str, value: str) -> None:
        if key == "java.class.path":
            self.class_path = value
        elif key.startswith(("jdk.module.main", *(p for p in _PROPERTY_FOR.values() if "module" in p))):
            raise LaunchError(f"-D{key} is reserved; use the module options, such as --add-opens")
        elif key:
            self.properties[key] = value


def _size(word: str, start: int) -> int:
    found = _SIZE.fullmatch(word, start)
    if not found:
        raise LaunchError(f"{word} has no valid size; write it like {word[:start]}512k, 64m or 2g")
    return int(found[1]) << 10 * " kmgt".index(found[2].lower() or " ")


def _accept_as_tuning(word: str) -> None:
    for name, reason in _REFUSED.items():
        if word == name or word.startswith((f"{name}:", f"{name}=")):
            raise LaunchError(f"{name} is not supported: {reason}")
    if not _TUNING.fullmatch(word):
        raise LaunchError(f"unknown option {word}")
