"""The code that the chosen thread is in, as source or as bytecode, with every thread's place in it."""

import functools
import re
from typing import TYPE_CHECKING

from pygments.lexers.jvm import JavaLexer
from pygments.token import Token, is_token_subtype
from rich.text import Text

from tjvm.classfile.bytecode import instructions
from tjvm.classfile.disassembler import instruction
from tjvm.classfile.model import Code
from tjvm.explore.sources import source_name
from tjvm.teach.panes.frames import variables
from tjvm.teach.scene import Scene
from tjvm.teach.text import ALARM, FAINT, Pane, faint, joined, line, thread_style

if TYPE_CHECKING:
    from tjvm.explore.actor import Actor

GUTTER = 7
_HERE = "on grey23"
_LARGEST_COLOURED = 200_000  # characters
_STYLES = {
    Token.Keyword: "bright_blue",
    Token.Comment: "dim italic",
    Token.Literal.String: "green",
    Token.Literal.Number: "bright_cyan",
    Token.Name.Decorator: FAINT,
}


def source(scene: Scene) -> Pane:
    stepper = scene.stepper
    place = scene.last_place(scene.selected)
    name = stepper.opened or (source_name(place) if place else "")
    text = stepper.source(name)
    if text is None:
        return bytecode(scene)
    standing: dict[int, list[Actor]] = {}
    for actor in scene.living:
        if (frame := scene.place(actor)) and source_name(frame) == name:
            standing.setdefault(frame.line, []).append(actor)
    lines = list(listing(text))
    for number in {*standing, *(at for file, at in stepper.breakpoints if file == name)}:
        if 0 < number <= len(lines):
            stops = (name, number) in stepper.breakpoints
            lines[number - 1] = _marked(scene, lines[number - 1], standing.get(number, []), stops)
    focus = place.line - 1 if place and source_name(place) == name else 0
    return Pane(name, lines, min(max(focus, 0), len(lines) - 1), wraps=False)


def _marked(scene: Scene, code: Text, actors: list[Actor], stops: bool = False) -> Text:
    actors.sort(key=lambda actor: actor is not scene.selected)
    numbers = [scene.numbers[actor.id] for actor in actors]
    marks = [(str(n) if n < 10 else "+", f"{thread_style(n)} reverse") for n in numbers[:2]]
    margin = line(*marks, " " * (2 - len(marks)))
    marked = line(margin, code[2 : GUTTER - 1], ("●" if stops else " ", ALARM), code[GUTTER:])
    if actors:
        marked.append_text(line("  ", joined("  ", (_label(scene, actor) for actor in actors[:4]))))
        marked.style = _HERE * (actors[0] is scene.selected)
    return marked


def _label(scene: Scene, actor: Actor) -> Text:
    """The thread's name and the numbers that it carries: what makes a stale copy visible."""
    frames = scene.own_frames(actor)
    held = [each for each in variables(frames[0]) if each.descriptor[0] not in "L["] if frames else []
    values = "".join(f" {each.name}={scene.value(each.value, each.descriptor)}" for each in held[-3:])
    return line(("◀ ", thread_style(scene.numbers[actor.id])), scene.thread(actor.id), (values, "italic"))


@functools.lru_cache(maxsize=32)
def listing(text: str) -> list[Text]:
    text = re.sub(r"\r\n?", "\n", text).rstrip().expandtabs(4)
    lexer = JavaLexer(stripnl=False, ensurenl=False)
    tokens = lexer.get_tokens(text) if len(text) <= _LARGEST_COLOURED else [(Token.Text, text)]
    rows: list[list[tuple[str, str]]] = [[]]
    for token, words in tokens:
        style = next((style for kind, style in _STYLES.items() if is_token_subtype(token, kind)), "")
        first, *rest = words.split("\n")
        rows[-1].append((first, style))
        rows += ([(each, style)] for each in rest)
    return [line((f"{number:>{GUTTER - 1}} ", FAINT), *row) for number, row in enumerate(rows, 1)]


def bytecode(scene: Scene) -> Pane:
    frames = scene.own_frames(scene.selected)
    code = frames[0].java_method.info.code if frames else None
    if code is None:
        return Pane("Bytecode", [faint("The thread is not in the program's own code.")])
    method = frames[0].java_method
    standing: dict[int, list[Actor]] = {}
    for actor in scene.living:
        if (own := scene.own_frames(actor)) and own[0].java_method is method:
            standing.setdefault(own[0].bci, []).append(actor)
    listing = _disassembly(code)
    lines = dict(listing) | {bci: _marked(scene, listing[bci], actors) for bci, actors in standing.items()}
    heading = faint(f"{'':{GUTTER}}{method.java_signature}")
    return Pane("Bytecode", [heading, *lines.values()], list(lines).index(frames[0].bci) + 1, wraps=False)


@functools.lru_cache(maxsize=32)
def _disassembly(code: Code) -> dict[int, Text]:
    starts = dict(code.lines)
    return {
        each.bci: line(
            (f"{each.bci:>{GUTTER - 1}} ", FAINT),
            re.sub(r" #\d+ ", " ", instruction(code.pool, each), count=1),
            (f"  // line {starts[each.bci]}" if each.bci in starts else "", FAINT),
        )
        for each in instructions(code.bytecode)
    }
