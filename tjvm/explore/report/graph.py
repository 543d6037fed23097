"""Draws a wait-for graph as SVG: threads and what they wait for, around an ellipse."""

import html
import math
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from tjvm.explore.report.document import WaitGraph, clipped, printable

_CHARACTER, _LINE, _PADDING = 8.5, 18, 12  # pixels, for a monospaced font of 14


class _Node(NamedTuple):
    x: float
    y: float
    lines: list[str]
    style: str

    @property
    def half(self) -> tuple[float, float]:
        return max(map(len, self.lines)) * _CHARACTER / 2 + _PADDING, (len(self.lines) * _LINE + _PADDING) / 2

    def border_towards(self, other: _Node) -> tuple[float, float]:
        across, down = other.x - self.x, other.y - self.y
        share = 1 / max(abs(across) / (self.half[0] + 5), abs(down) / (self.half[1] + 5))
        return self.x + across * share, self.y + down * share


def draw(graph: WaitGraph, style_of: Callable[[str], str]) -> str:
    labels: dict[tuple[str, str], tuple[str, str]] = {}
    edges: dict[tuple[tuple[str, str], tuple[str, str]], tuple[str, bool]] = {}
    for arrow in graph.arrows:
        waiter, thing, owner = ("thread", arrow.waiter), (arrow.what, arrow.owner), ("thread", arrow.owner)
        labels[waiter] = graph.names.get(arrow.waiter, ""), f"thread {style_of(arrow.waiter)}"
        labels[thing] = arrow.what, "thing"
        edges[waiter, thing] = "waits for", arrow.in_cycle
        if arrow.owner:
            labels.setdefault(owner, (graph.names.get(arrow.owner, ""), f"thread {style_of(arrow.owner)}"))
            edges.setdefault((thing, owner), ("held by" if arrow.is_held else "depends on", arrow.in_cycle))
    count = len(labels)
    wide, high = max(250, 48 * count), max(105, 26 * count) * (count > 2)
    nodes = {}
    for number, (key, (text, style)) in enumerate(labels.items()):
        angle = math.pi + math.tau * number / count
        lines = textwrap.wrap(printable(clipped(text, 90)), 28) or [" "]
        nodes[key] = _Node(wide * math.cos(angle), high * math.sin(angle), lines, style)
    parts = [_edge(nodes[start], nodes[end], *label) for (start, end), label in edges.items()]
    width, height = 2 * wide + 290, 2 * high + 100
    head = '<path d="M0 0L10 5L0 10z"/>'
    markers = "".join(
        f'<marker id="{name}" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="6" markerHeight="6" '
        f'orient="auto">{head}</marker>'
        for name in ("head", "cycle-head")
    )
    return (
        f'<svg class="graph" role="img" aria-label="Who waits for whom" width="{width}" '
        f'viewBox="{-width / 2} {-height / 2} {width} {height}">{markers}'
        f"{''.join([*parts, *map(_box, nodes.values())])}</svg>"
    )


def _box(node: _Node) -> str:
    across, down = node.half
    corner = 4 if node.style == "thing" else 15
    top = node.y - (len(node.lines) - 1) * _LINE / 2
    texts = "".join(
        f'<text x="{node.x:.0f}" y="{top + number * _LINE:.0f}">{html.escape(line)}</text>'
        for number, line in enumerate(node.lines)
    )
    return (
        f'<g class="{node.style}"><rect x="{node.x - across:.0f}" y="{node.y - down:.0f}" '
        f'width="{2 * across:.0f}" height="{2 * down:.0f}" rx="{corner}"/>{texts}</g>'
    )


def _edge(start: _Node, end: _Node, label: str, in_cycle: bool) -> str:
    """It bends to its left, so that two edges between the same nodes keep apart."""
    (x1, y1), (x2, y2) = start.border_towards(end), end.border_towards(start)
    bend_x, bend_y = (y2 - y1) / 7, (x1 - x2) / 7
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    return (
        f'<g class="edge{" cycle" * in_cycle}">'
        f'<path d="M{x1:.0f} {y1:.0f}Q{x + bend_x:.0f} {y + bend_y:.0f} {x2:.0f} {y2:.0f}"/>'
        f'<text x="{x + bend_x / 2:.0f}" y="{y + bend_y / 2:.0f}">{label}</text></g>'
    )
