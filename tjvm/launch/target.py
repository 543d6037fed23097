"""What to run, as plain data."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Target:
    """A program and the VM options that it runs under, with nothing left to look up or compile."""

    main: str
    """A binary class name, a jar's path or `module[/class]`. Empty if the words named no program."""
    is_jar: bool = False
    class_path: tuple[str, ...] = ()
    """The parts of `java.class.path`, wildcards expanded. With `is_jar`, the jar alone."""
    arguments: tuple[str, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)
    """Those set with -D, and the `jdk.module.*` ones that carry module options to the library."""
    assertions: tuple[tuple[str, bool], ...] = ()
    """In the order given: "" for every application class, "pkg..." for a package, or a class name."""
    system_assertions: bool = False
    max_heap: int | None = None
    stack_size: int | None = None
    interpret_only: bool = False
    enable_preview: bool = False
    verbose: frozenset[str] = frozenset()
    """The kinds named by -verbose: "class", "gc", "module" or "jni"."""
    show_version: bool = False
    source_path: tuple[str, ...] = ()
    """Folders that may hold the program's sources, for reports."""
    vm_options: tuple[str, ...] = ()
    """The options as `RuntimeMXBean.getInputArguments` gives them."""

    @property
    def launch_mode(self) -> int:
        """How `main` is meant, as `sun.launcher.LauncherHelper` numbers it: class, jar or module."""
        return 2 if self.is_jar else 3 if "jdk.module.main" in self.properties else 1
