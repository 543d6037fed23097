"""Where code outside the library can make initialisation begin."""

import functools
from collections.abc import Collection, Iterator

from tjvm.classfile import flags
from tjvm.classfile.model import ClassFile, Member
from tjvm.explore.clinit.effects import CALL, INITIALIZE, INSTANCE, Node
from tjvm.explore.clinit.graph import Graph, reach
from tjvm.explore.entries.clinit import NEW, ON

_OPEN = flags.PUBLIC | flags.PROTECTED
_DEEPEST_LOCK = 3  # in calls


class Doors:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._catalog = graph, graph.catalog
        self._is_exported = functools.cache(self._exported)

    def _exported(self, name: str) -> bool:
        """Whether other packages can name the class. Without packages, there is no outside to keep out."""
        file = self._catalog.classes[name]
        for inner, outer, _, access in file.inner_classes:
            if inner == name:
                is_nested = outer in self._catalog.classes and outer != name and name.startswith(f"{outer}$")
                return is_nested and self._is_open(file, access) and self._is_exported(outer)
        return self._is_open(file, file.access)

    @staticmethod
    def _is_open(file: ClassFile, access: int) -> bool:
        return not access & flags.SYNTHETIC and bool(
            access & _OPEN if "/" in file.name else not access & flags.PRIVATE
        )

    def _members(self, name: str) -> Iterator[Member]:
        file = self._catalog.classes[name]
        if self._is_exported(name):
            variable = [field for field in file.fields if not field.constant_index]
            yield from (
                m
                for m in (*variable, *file.methods)
                if m.name != "<clinit>" and self._is_open(file, m.access)
            )

    @functools.cached_property
    def _callable(self) -> list[Node]:
        return [
            Node(CALL, name, member.name, member.descriptor)
            for name in self._catalog.classes
            for member in self._members(name)
            if member.descriptor.startswith("(")
        ]

    def can_be_first(self, name: str, guards: Collection[str]) -> bool:
        """Whether outside code can begin this class's initialisation without passing one of `guards`.

        Those are the classes whose own initialisation includes this one's."""
        if any(member.access & flags.STATIC or member.name == "<init>" for member in self._members(name)):
            return True
        barred = {name, *guards}
        is_closed = functools.cache(lambda each: not barred.isdisjoint(self._lineage(each)))

        def leads(source: Node, node: Node) -> bool:
            if is_closed(source.owner) or (source.kind == INSTANCE and source.name):
                return False
            for effect in self._graph.effects(source) if source.kind == CALL else ():
                if effect.node == node:
                    break
                if effect.certain and effect.node.kind == INITIALIZE and is_closed(effect.node.owner):
                    return False
            return True

        def sources(node: Node) -> Iterator[Node]:
            return (source for source in self._predecessors.get(node, ()) if leads(source, node))

        goal = Node(INITIALIZE, name)
        return not self._entries.isdisjoint(reach([goal], sources) - {goal})

    @functools.cached_property
    def _entries(self) -> set[Node]:
        exported = (Node(INITIALIZE, each) for each in self._catalog.classes if any(self._members(each)))
        return {*self._callable, *exported}

    @functools.cached_property
    def _predecessors(self) -> dict[Node, list[Node]]:
        return self._graph.predecessors_from(self._entries)

    def _lineage(self, name: str) -> list[str]:
        """The class, and the supertypes that are initialised with it."""
        return [
            name,
            *(
                each.owner
                for each in self._graph.successors(Node(INITIALIZE, name))
                if each.kind == INITIALIZE
            ),
        ]

    def methods_near(self, lock: Node) -> list[Node]:
        """Those for outside use that take the lock within a call or two, the nearest and simplest first."""
        found: dict[Node, None] = {}
        layer = {lock}
        for _ in range(_DEEPEST_LOCK):
            layer = {call for node in layer for call in self._predecessors.get(node, ()) if call.kind == CALL}
            found |= dict.fromkeys(
                sorted(layer & self._entries, key=lambda call: (call.descriptor.index(")"), call))
            )
        return list(found)

    def door_to(self, call: Node) -> str | None:
        """How a driver can make the call, if it can."""
        file = self._catalog.classes[call.owner]
        door = f"{call.owner}.{call.name.replace('<init>', NEW)}{call.descriptor}"
        if self._catalog.methods(call.owner)[call.name, call.descriptor].access & flags.STATIC:
            return door
        if call.name == "<init>":
            return None if file.access & flags.ABSTRACT else door
        receiver = None if file.access & flags.INTERFACE else self._instance_of(call.owner)
        return receiver and f"{door}{ON}{receiver}"

    def _instance_of(self, name: str) -> str | None:
        """A singleton for choice, since its locks are the ones that others take."""
        members, kind = list(self._members(name)), f"L{name};"
        for member in members:
            if member.access & flags.STATIC and member.descriptor in (kind, f"(){kind}"):
                return f"{name}.{member.name}" + member.descriptor * (member.descriptor != kind)
        has_constructor = any((member.name, member.descriptor) == ("<init>", "()V") for member in members)
        return self.door_to(Node(CALL, name, "<init>", "()V")) if has_constructor else None
