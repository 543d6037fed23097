"""The stepper's commands that leave the program where it is."""

import os
import re

from tjvm.classes.objects import JavaObject
from tjvm.explore.sources import source_name, source_of
from tjvm.teach import narration
from tjvm.teach.activity import Activity, Refusal, Reply, command
from tjvm.teach.panes import PANES, frames
from tjvm.teach.panes.heap import anatomy
from tjvm.teach.panes.objects import reachable, statics
from tjvm.teach.stepper import Stepper
from tjvm.teach.text import BOLD, Pane, line

_LARGEST_COUNT = 1_000_000


def whole_number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,7}", word) or not 0 < int(word) <= _LARGEST_COUNT:
        raise Refusal(f"{word!r} is not a number from 1 to {_LARGEST_COUNT:,}.")
    return int(word)


class Looking(Activity):
    stepper: Stepper

    def pane(self, name: str) -> Pane:
        return PANES[name](self.stepper.scene)

    def page(self) -> Pane:
        return self.pane("threads")

    @command("NAME|NUMBER", key="t")
    def do_thread(self, word: str) -> Reply:
        """Choose the thread that goes next."""
        scene = self.stepper.scene
        if word in ("+", "-"):
            actors = [actor for actor in scene.actors if not actor.ended or actor is scene.selected]
            actor = actors[(actors.index(scene.selected) + (1 if word == "+" else -1)) % len(actors)]
        else:
            known = {str(number): actor for number, actor in enumerate(scene.actors, 1)}
            known |= {scene.case.thread_names[actor.id]: actor for actor in scene.actors}
            if word not in known:
                names = ", ".join(scene.case.thread_names[actor.id] for actor in scene.actors[:12])
                raise Refusal(f"There is no thread {word}. So far there are: {names}.")
            actor = known[word]
        self.stepper.selected, self.stepper.opened = actor.id, ""
        return Reply(
            [narration.state(scene) if scene.states[actor.id].wait else narration.whereabouts(scene)]
        )

    @command("PANE")
    def do_show(self, word: str) -> Reply:
        """Show a pane: source, threads, objects, frames, locks, classes, heap, history, bytecode, output."""
        names = [name for name in PANES if name.startswith(word.lower())]
        if len(names) != 1:
            raise Refusal(f"The panes are {', '.join(names or PANES)}.")
        return Reply(page=self.pane(names[0]))

    @command("OBJECT", key="p")
    def do_print(self, word: str) -> Reply:
        """Show an object, or a variable's, as it lies in memory."""
        scene = self.stepper.scene
        things = {scene.name(thing): thing for thing in reachable(scene)}
        variables = [
            each for frame in scene.own_frames(scene.selected)[:1] for each in frames.variables(frame)
        ]
        variables += (each for klass in scene.classes for each in statics(klass))
        things = {each.name: each.value for each in variables if isinstance(each.value, JavaObject)} | things
        found = [word] if word in things else [name for name in things if word.lower() in name.lower()]
        if not found:
            raise Refusal(f"There is no object {word}. There are: {', '.join(list(things)[:12]) or 'none'}.")
        return Reply(page=anatomy(scene, things[found[0]]))

    @command("[FILE]", key="o")
    def do_open(self, word: str = "") -> Reply:
        """Show another of the program's source files."""
        files, shown = self._files(), self.pane("source").title
        following = files[(files.index(shown) + 1) % len(files)] if shown in files else "".join(files[:1])
        self.stepper.opened = self._file(word or following)
        return Reply(page=self.pane("source"))

    @command("[FILE:]LINE", key="b", label="break")
    def do_break(self, word: str) -> Reply:
        """Set or clear a breakpoint, for `run` and `end`."""
        file, _, number = word.rpartition(":")
        name, at = self._file(file or self.pane("source").title), whole_number(number)
        methods = (
            m for klass in self.stepper.scene.classes if source_of(klass) == name for m in klass.methods
        )
        lines = {each for method in methods if method.info.code for _, each in method.info.code.lines}
        # A class that is still to be loaded may have code on other lines.
        if at not in lines and re.match(r"[{}]*$|/[/*]|\*", self.stepper.scene.code_in(name, at)):
            raise Refusal(f"Line {at} of {name} has no code.")
        self.stepper.breakpoints ^= {(name, at)}
        done = "Set a" if (name, at) in self.stepper.breakpoints else "Cleared the"
        return Reply([line(f"{done} breakpoint at ", (f"{name}:{at}", BOLD), ".")])

    def _files(self) -> list[str]:
        scene = self.stepper.scene
        places = filter(None, map(scene.place, scene.actors))
        return sorted({*map(source_name, places), *filter(None, map(source_of, scene.classes))})

    def _file(self, word: str) -> str:
        if not self._files():
            raise Refusal("The program's classes do not name their sources. Compile them with `javac -g`.")
        wanted = word if word.endswith(".java") else f"{word}.java"
        known = [name for name in self._files() if {word, wanted} & {name, os.path.basename(name)}]
        if not known and self.stepper.source(wanted) is None:
            raise Refusal(f"There is no source file {word}. So far there are: {', '.join(self._files())}.")
        return known[0] if known else wanted
