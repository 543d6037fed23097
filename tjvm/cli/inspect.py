"""`tjvm inspect`: show a class file and the layout of its objects."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from tjvm.cli.messages import printable
from tjvm.cli.target import TargetCommand
from tjvm.launch import LaunchError, parse_target
lazy from tjvm.classes.layout_table import layout_table
lazy from tjvm.classfile import disassembler, flags
lazy from tjvm.launch.class_finder import ClassFinder, read_class

if TYPE_CHECKING:
    from tjvm.classfile.model import ClassFile
    from tjvm.launch.class_finder import ClassFinder

PARTS = ("pool", "fields", "methods", "layout")

_EXAMPLES = """\b
Examples:
  tjvm inspect out/Account.class
  tjvm inspect -cp app.jar com.example.Account
  tjvm inspect --only methods Account.java
  tjvm inspect --only layout java.lang.String"""


@click.command("inspect", cls=TargetCommand, target_name="[-cp PATH] CLASS", epilog=_EXAMPLES)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Show just this part; may be repeated.")
def command(only: tuple[str, ...], words: tuple[str, ...]) -> None:
    """Show a class's structure, bytecode and object layout."""
    finder, file, is_boot = _find(words)
    sections = [
        ("pool", "Constant pool", disassembler.constants(file)),
        ("pool", "Bootstrap methods", disassembler.bootstrap_methods(file)),
        ("fields", "Fields", disassembler.fields(file)),
        ("methods", "Methods", disassembler.methods(file)),
        (
            "layout",
            "Object layout",
            iter(()) if file.access & flags.INTERFACE else _layout(finder, file, is_boot),
        ),
    ]
    click.echo(_text(disassembler.summary(file)))
    for part, title, lines in sections:
        if part in (only or PARTS) and (text := _text(lines)):
            click.echo(f"\n{click.style(title, bold=True)}\n{text}")


def _text(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines)).encode(errors="backslashreplace").decode()


def _find(words: tuple[str, ...]) -> tuple[ClassFinder, ClassFile, bool]:
    if not words:
        raise LaunchError("nothing to inspect: name a class, a .class file or a .java file")
    *options, word = words
    if word.lower().endswith(".jar"):
        raise LaunchError(f"name a class in the jar: tjvm inspect -cp {word} CLASS")
    target = parse_target(words if word.endswith(".java") else options, needs_main=False)
    if target.arguments or (target.main and not word.endswith(".java")):
        raise LaunchError("name one class, after any options")
    if word.endswith(".class"):
        file = read_class(word)
        root = os.path.join(os.path.dirname(word), *[os.pardir] * file.name.count("/"))
        return ClassFinder([root, *target.class_path]), file, False
    finder, name = ClassFinder(target.class_path), target.main or word
    if (found := finder.find(name.replace(".", "/"))) is None:
        raise LaunchError(
            f"cannot find the class {name} in the library or in {os.pathsep.join(finder.class_path)}"
        )
    return finder, *found


def _layout(finder: ClassFinder, file: ClassFile, is_boot: bool) -> Iterator[str]:
    try:
        yield from layout_table([*finder.superclasses(file), (file, is_boot)])
    except LaunchError as error:
        yield f"  unknown: {error}"
