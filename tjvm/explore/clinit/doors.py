"""Where code outside the library can make initialisation begin."""

import functools
from collections.abc import Collection, Iterator

from tjvm.classfile import flags
from tjvm.classfile.model import ClassFile, Member
from tjvm.explore.clinit.effects import CALL, INITIALIZE, INSTANCE, LOCK, Node
from tjvm.explore.clinit.graph import Graph, reach

_OPEN = flags.PUBLIC | flags.PROTECTED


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

    def methods_holding(self, lock: Node) -> Iterator[tuple[Node, set[str]]]:
        """Each static method for outside use that takes the lock, and the classes that it may initialise."""
        assert lock.kind == LOCK
        for call in self._callable:
            if self._catalog.methods(call.owner)[call.name, call.descriptor].access & flags.STATIC:
                near = {call, *(node for node in self._graph.successors(call) if node.owner == call.owner)}
                if any(lock in self._graph.successors(each) for each in near):
                    yield (
                        call,
                        {
                            node.owner
                            for node in reach([call], self._graph.successors)
                            if node.kind == INITIALIZE
                        },
                    )
