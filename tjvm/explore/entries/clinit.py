"""Drivers that enter a library's classes as outside code would.

The words are a mode and its arguments. A *door* is a class to initialise, or "class.method(descriptor)".
A constructor is called "new". An instance method is followed by "@" and the door, or the "class.field", that
gives its receiver.

    together DOOR...               each on a thread of its own
    in-order DOOR...               one after another
    disturbed DOOR...              likewise, with the clock and the identity hashes shifted
    calling DOOR CLASS             one method, which is given the class if it takes one
    expect DOOR DOOR VALUE STEP... in order; then fail unless the value at the end of the steps is as given
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tjvm.classfile.descriptors import split_method
from tjvm.explore.entries import driver

if TYPE_CHECKING:
    from tjvm.explore.session import Entry
    from tjvm.threads.thread import JavaThread

TOGETHER, IN_ORDER, DISTURBED, EXPECT = "together", "in-order", "disturbed", "expect"
CALLING = "calling"
DRIVER = "InitProbe"
NEW, ON = "new", "@"

_FOR_NAME = "invokestatic java/lang/Class.forName(Ljava/lang/String;)Ljava/lang/Class;"
_ZEROS = {"J": "lconst_0", "F": "fconst_0", "D": "dconst_0", "Ljava/lang/String;": 'ldc ""'}
_DISTURBANCE = """
    ldc2_w 1234
    invokestatic java/lang/Thread.sleep(J)V
    new java/lang/Object
    dup
    invokespecial java/lang/Object.<init>()V
    invokevirtual java/lang/Object.hashCode()I
    pop"""


def entry(words: Sequence[str]) -> Entry:
    mode, *arguments = words
    doors = arguments[:2] if mode == EXPECT else list(filter(None, arguments))
    driver.plain(*(part for door in doors for part in door.split(ON)))
    simple_name = f"{DRIVER}{zlib.crc32(repr(tuple(words)).encode(errors='replace')):08x}"
    name = next(
        (driver.beside(door.partition(".")[0], simple_name) for door in doors if "(" in door), simple_name
    )
    lines = _together(name, doors) if mode == TOGETHER else _in_order(name, doors, mode, arguments[2:])
    source = "\n".join(lines)

    async def ready(thread: JavaThread) -> None:
        driver.begin(thread, await driver.define(thread, name, source))

    return ready


def _enter(door: str, subject: str = "") -> Iterator[str]:
    """A method that takes a class is given `subject`, and zeros for the rest."""
    if "(" not in door:
        yield from (f'ldc "{door.replace("/", ".")}"', _FOR_NAME, "pop")
        return
    yield from _call(door, subject)
    method = door.partition(ON)[0]
    result = "L" if f".{NEW}(" in method else method.rpartition(")")[2]
    yield from ["pop2" if result in "JD" else "pop"] * (result != "V")


def _call(door: str, subject: str) -> Iterator[str]:
    """It leaves the result, or the new object, on the stack."""
    method, _, receiver = door.partition(ON)
    owner, _, member = method.partition(".")
    invocation = f"invoke{'virtual' if receiver else 'static'} {method}"
    if "(" in receiver:
        yield from _call(receiver, subject)
    elif receiver:
        yield f"getstatic {receiver} L{owner};"
    elif member.startswith(f"{NEW}("):
        yield from (f"new {owner}", "dup")
        invocation = f"invokespecial {owner}.<init>{member.removeprefix(NEW)}"
    parameters, _ = split_method(member[member.index("(") :])
    arguments = _ZEROS | ({"Ljava/lang/Class;": f"ldc class {subject}"} if subject else {})
    yield from (arguments.get(each, "aconst_null" if each[0] in "L[" else "iconst_0") for each in parameters)
    yield invocation


def _together(name: str, doors: Sequence[str]) -> Iterator[str]:
    yield from (
        f"class {name} extends java/lang/Thread",
        "field door I",
        "method <init>(Ljava/lang/String;I)V",
    )
    yield from ("aload 0", "aload 1", "invokespecial java/lang/Thread.<init>(Ljava/lang/String;)V")
    yield from ("aload 0", "iload 2", f"putfield {name}.door I", "return")

    yield from ("method public run()V", "enter:")
    for number, door in enumerate(doors):
        yield from ("aload 0", f"getfield {name}.door I", f"bipush {number}", f"if_icmpne not{number}")
        yield from (*_enter(door, doors[0] if "(" not in doors[0] else ""), f"not{number}:")
    yield from ("return", "threw:", "return", "catch enter threw threw")  # only a deadlock is looked for

    yield "method public static main()V"
    for number, door in enumerate(doors):
        title = door.partition("(")[0].rpartition("/")[2]
        yield from (f"new {name}", "dup", f'ldc "via {title}"', f"bipush {number}")
        yield from (f"invokespecial {name}.<init>(Ljava/lang/String;I)V", f"astore {number}")
    for action in ("start", "join"):
        for number in range(len(doors)):
            yield from (f"aload {number}", f"invokevirtual java/lang/Thread.{action}()V")
    yield "return"


def _in_order(name: str, doors: Sequence[str], mode: str, expectation: Sequence[str]) -> Iterator[str]:
    yield from (f"class {name}", "method public static main()V")
    yield from [_DISTURBANCE] * (mode == DISTURBED)
    if mode == CALLING:
        yield from _enter(*doors)
    else:
        for door in doors:
            yield from _enter(door)
    if mode == EXPECT:
        yield from _expect(expectation[0], expectation[1:])
    yield "return"


def _expect(value: str, steps: Sequence[str]) -> Iterator[str]:
    """Values and steps are as in `clinit.statics`."""
    driver.plain(*steps)
    yield "aconst_null"
    for step in steps:
        if step.isdigit():
            yield from (
                f"ldc {step}",
                "invokestatic java/lang/reflect/Array.get(Ljava/lang/Object;I)Ljava/lang/Object;",
            )
            continue
        holder, _, field = step.rpartition(".")
        yield from (*list(_enter(holder))[:-1], f'ldc "{field}"')
        yield "invokevirtual java/lang/Class.getDeclaredField(Ljava/lang/String;)Ljava/lang/reflect/Field;"
        yield from ("dup", "iconst_1", "invokevirtual java/lang/reflect/Field.setAccessible(Z)V", "swap")
        yield "invokevirtual java/lang/reflect/Field.get(Ljava/lang/Object;)Ljava/lang/Object;"
    sort, _, text = value.partition(" ")
    if sort == "an":
        yield from ("dup", "ifnull wrong", "invokevirtual java/lang/Object.getClass()Ljava/lang/Class;")
        yield "invokevirtual java/lang/Class.getName()Ljava/lang/String;"
    if sort in ("Float", "Double"):  # Python and Java spell these differently
        yield from (
            f"ldc {json.dumps(text)}",
            f"invokestatic java/lang/{sort}.valueOf(Ljava/lang/String;)Ljava/lang/{sort};",
        )
    else:
        yield "invokestatic java/lang/String.valueOf(Ljava/lang/Object;)Ljava/lang/String;"
        yield f"ldc {json.dumps(text)}"
    yield from ("invokestatic java/util/Objects.equals(Ljava/lang/Object;Ljava/lang/Object;)Z", "ifne right")
    message = json.dumps(
        f"{steps[0].replace('/', '.')} is not what the other order of initialisation makes it"
    )
    yield from ("aconst_null", "wrong:", "new java/lang/AssertionError", "dup", f"ldc {message}")
    yield from ("invokespecial java/lang/AssertionError.<init>(Ljava/lang/Object;)V", "athrow", "right:")
