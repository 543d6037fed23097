"""Which initialiser can trigger which. It errs towards edges: a schedule, not the graph, proves a finding."""

import functools
from collections.abc import Callable, Iterable, Iterator

from tjvm.classfile import flags
from tjvm.explore.clinit.catalog import Catalog
from tjvm.explore.clinit.effects import CALL, INITIALIZE, INSTANCE, LOCK, THREAD, Effect, Node, effects


def reach(starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    seen = set(starts)
    pending = list(seen)
    while pending:
        for node in successors(pending.pop()):
            if node not in seen:
                seen.add(node)
                pending.append(node)
    return seen


class Graph:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.effects = functools.cache(self._effects)
        self.successors = functools.cache(self._successors)
        self._initializers = [Node(INITIALIZE, name) for name in catalog.classes]
        self._predecessors = self.predecessors_from(self._initializers)

    def predecessors_from(self, starts: Iterable[Node]) -> dict[Node, list[Node]]:
        """The edges that can be reached from these nodes, turned round."""
        predecessors: dict[Node, list[Node]] = {}
        for node in reach(starts, self.successors):
            for successor in self.successors(node):
                predecessors.setdefault(successor, []).append(node)
        return predecessors

    def _effects(self, call: Node) -> list[Effect]:
        catalog = self.catalog
        return effects(
            catalog, catalog.classes[call.owner], catalog.methods(call.owner)[call.name, call.descriptor]
        )

    def _successors(self, node: Node) -> list[Node]:
        if node.kind in (LOCK, THREAD) or node.owner not in self.catalog.classes:
            return []
        if node.kind == CALL:
            # A method's own class has been triggered by the time that it runs.
            return [
                effect.node
                for effect in self.effects(node)
                if effect.node != (INITIALIZE, node.owner, "", "")
            ]
        if node.kind == INSTANCE:
            return list(self._usable_through_instance(node))
        own = [Node(CALL, node.owner, "<clinit>", "()V")] * self.catalog.has_initializer(node.owner)
        return own + [Node(INITIALIZE, name) for name in self._initialized_first(node.owner)]

    def direct_successors(self, node: Node) -> list[Node]:
        """Without the methods that an instance could have called on it."""
        return [] if node.kind == INSTANCE else self.successors(node)

    def _usable_through_instance(self, node: Node) -> Iterator[Node]:
        reflective, classes = bool(node.name), self.catalog.classes
        yield from [Node(INITIALIZE, node.owner)] * reflective
        for holder in filter(classes.__contains__, self.catalog.supertypes(node.owner)):
            for method in classes[holder].methods:
                if (
                    reflective
                    if method.name == "<init>"
                    else not method.access & (flags.STATIC | flags.PRIVATE)
                ):
                    yield Node(CALL, holder, method.name, method.descriptor)

    def _initialized_first(self, name: str) -> Iterator[str]:
        classes = self.catalog.classes
        for above in [] if classes[name].access & flags.INTERFACE else self.catalog.supertypes(name)[1:]:
            if above in classes and (
                not classes[above].access & flags.INTERFACE
                or any(
                    not method.access & (flags.ABSTRACT | flags.STATIC) for method in classes[above].methods
                )
            ):
                yield above

    def classes_in_cycles(self) -> set[str]:
        """Those whose initialisation may lead, by way of another class's, back to itself."""
        found = set()
        for component in self._components():
            names = {node.owner for node in component if node.kind == INITIALIZE}
            if len(names) > 1:
                found |= names
        return found

    def leading_to(self, node: Node, directly: bool = False) -> set[Node]:
        def predecessors(each: Node) -> Iterable[Node]:
            return () if directly and each.kind == INSTANCE else self._predecessors.get(each, ())

        return reach([node], predecessors)

    def classes_leading_to(self, node: Node, directly: bool = False) -> set[str]:
        """Those with an initialiser that may come to this."""
        return {each.owner for each in self.leading_to(node, directly) if each.name == "<clinit>"}

    def locks(self) -> list[Node]:
        """Those that an initialiser may take."""
        return sorted(node for node in self._predecessors if node.kind == LOCK)

    def _components(self) -> Iterator[set[Node]]:
        """The strongly connected ones, by Kosaraju's two passes."""
        finished: list[Node] = []
        seen: set[Node] = set()
        stack: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(self._initializers))]
        while stack:
            node, successors = stack[-1]
            if fresh := next((each for each in successors if each not in seen), None):
                seen.add(fresh)
                stack.append((fresh, iter(self.successors(fresh))))
            else:
                stack.pop()
                finished += [node] if node else []

        def unplaced_predecessors(node: Node) -> Iterator[Node]:
            return filter(seen.__contains__, self._predecessors.get(node, ()))

        for node in reversed(finished):
            if node in seen:
                component = reach([node], unplaced_predecessors)
                seen.difference_update(component)
                yield component
