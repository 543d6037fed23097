"""Work out which program the words name: a class, a class file, a jar, a module or a source file."""

import os
from collections.abc import Iterable
from dataclasses import replace

from tjvm.launch.classpath import holds_class, source_folders, split_class_path
from tjvm.launch.errors import LaunchError
from tjvm.launch.options import Options
from tjvm.launch.outline import outline_class
from tjvm.launch.target import Target
lazy from tjvm.launch.sources import compile_program

_LIBRARY_PACKAGES = ("java.", "javax.", "jdk.", "sun.", "com.sun.")


def parse_target(words: Iterable[str], *, needs_main: bool = True) -> Target:
    """Read `[options] program [arguments]` as `java` would, compiling the program if it is a source.

    Without `needs_main`, the words may be options alone. Raises `LaunchError`.
    """
    options = Options()
    options.read_environment()
    # As in `java`, bytes of the command line that are not text become replacement characters.
    rest = options.read(word.encode(errors="surrogateescape").decode(errors="replace") for word in words)
    target = _without_program(options)
    if options.only_version:
        return target
    if options.module:
        target = _module(target, options.module, options)
    elif rest:
        target = _program(target, rest.pop(0), options)
    elif options.is_jar:
        raise LaunchError("-jar needs the path of a jar")
    elif needs_main:
        raise LaunchError("nothing to run: name a class, a .java file or -jar app.jar")
    sources = dict.fromkeys(target.source_path + source_folders(target.class_path))
    return replace(target, arguments=tuple(rest), source_path=tuple(sources))


def _given_class_path(options: Options) -> tuple[str, ...]:
    given = os.environ.get("CLASSPATH") or None if options.class_path is None else options.class_path
    return () if given is None else split_class_path(given)


def _without_program(options: Options) -> Target:
    return Target(
        main="",
        class_path=_given_class_path(options) or (".",),
        properties=options.properties,
        assertions=tuple(options.assertions),
        system_assertions=options.system_assertions,
        max_heap=options.max_heap,
        stack_size=options.stack_size,
        interpret_only=options.interpret_only,
        enable_preview=options.enable_preview,
        verbose=frozenset(options.verbose),
        show_version=options.show_version,
        vm_options=tuple(options.vm_options),
    )


def _module(target: Target, main: str, options: Options) -> Target:
    properties = target.properties | {"jdk.module.main": main.partition("/")[0]}
    return replace(target, main=main, class_path=_given_class_path(options), properties=properties)


def _program(target: Target, word: str, options: Options) -> Target:
    if options.is_jar:
        return _jar(target, word)
    if options.source_release or (
        word.lower().endswith(".java") and not holds_class(target.class_path, word)
    ):
        return compile_program(target, word, options.source_release)
    if word.endswith((".jar", ".JAR")) and not holds_class(target.class_path, word):
        if options.class_path is not None:
            raise LaunchError(
                f"{word} stands where the main class should; join jars with ':', quote wildcards "
                "(-cp 'lib/*'), or use -jar"
            )
        return _jar(target, word)
    return _class(target, word, _given_class_path(options))


def _jar(target: Target, path: str) -> Target:
    _require_file(path, "jar")
    return replace(target, main=path, is_jar=True, class_path=(path,))


def _require_file(path: str, what: str) -> None:
    if not os.path.isfile(path):
        why = "it is a folder" if os.path.isdir(path) else "there is no such file"
        raise LaunchError(f"cannot open the {what} {path}: {why}")


def _class(target: Target, word: str, given: tuple[str, ...]) -> Target:
    """A class by its name, as `java` wants it, or by the path of its file, as people often give it."""
    stem = word.removesuffix(".class")
    name, file = stem.replace("/", "."), stem + ".class"
    is_a_name = word == stem and all(name.split("."))
    if os.path.isfile(file):
        elsewhere = [entry for entry in given if os.path.abspath(entry) != os.getcwd()]
        if not (is_a_name and holds_class(elsewhere, name)):
            declared = outline_class(file).name
            root = _package_root(file, declared)
            return replace(target, main=declared, class_path=tuple(dict.fromkeys([root, *given])))
    elif _surely_missing(target, name):
        raise LaunchError(_explain_missing(target, stem))
    return replace(target, main=name)


def _package_root(file: str, declared: str) -> str:
    expected = "/" + declared.replace(".", "/") + ".class"
    path = os.path.abspath(file)
    if not path.endswith(expected):
        raise LaunchError(f"{file} holds the class {declared}, so its path must end in {expected[1:]}")
    root = path.removesuffix(expected) or "/"
    return root if os.path.isabs(file) else os.path.relpath(root)


def _surely_missing(target: Target, name: str) -> bool:
    """Jars, modules and custom loaders are left to the class library, which reports on them itself."""
    if not all(name.split(".")):
        return True
    return not (
        name.startswith(_LIBRARY_PACKAGES)
        or target.properties.keys() & {"jdk.module.path", "java.system.class.loader"}
        or any(map(os.path.isfile, target.class_path))
        or holds_class(target.class_path, name)
    )


def _explain_missing(target: Target, stem: str) -> str:
    problem = f"cannot find the main class {stem or repr(stem)} in {os.pathsep.join(target.class_path)}"
    for source in (f"{stem}.java", f"{stem.replace('.', '/')}.java"):
        if os.path.isfile(source):
            return f"{problem}; to compile and run it, name {source}"
    if any(";" in entry for entry in target.class_path):
        return f"{problem}; separate class path entries with ':', not ';'"
    return f"{problem}; give its full name, and its folder or jar with -cp"
