"""The tree as an SVG diagram, laid out and drawn by Graphviz."""

import functools
import textwrap
from collections.abc import Iterable, Iterator

import pygraphviz

from rerack_core.mission import TreeRow

Shape = tuple[tuple[int, str, str], ...]  # each row's depth, kind and name

GLYPHS = {"sequence": "→ ", "selector": "? ", "decorator": "◇ "}
FILLS = {"skill": "#dbeafe", "check": "#ffffff"}
BRANCH_FILL = "#eef1f5"
NAME_LENGTH = 40
CHECK_WIDTH_IN, SKILL_WIDTH_IN = 1.4, 1.95  # at the least, to leave room for feedback


def shape_of(rows: Iterable[TreeRow]) -> Shape:
    """What decides the tree's drawing, without its statuses."""
    return tuple((row.depth, row.kind, row.name) for row in rows)


@functools.lru_cache(maxsize=64)
def draw_svg(shape: Shape, folded: frozenset[int] = frozenset(), *, live: bool = False) -> str:
    """Row N is the element `row-N`, and the line to it `edge-N`.

    With `live`, each leaf and each folded row has a second line of text for the page to fill.
    """
    graph = pygraphviz.AGraph(name="Mission", directed=True, ordering="out")
    graph.graph_attr.update(nodesep=0.12, ranksep=0.22 if live else 0.4, pad=0.08, splines="line")
    graph.node_attr.update(
        shape="box", style="rounded,filled", color="#8a94a3", fontname="Helvetica", fontsize=13
    )
    graph.node_attr.update(height=0.34, margin="0.12,0.03")
    graph.edge_attr.update(color="#8a94a3", dir="none", tailport="s", headport="n")
    for number, parent, hidden in _visible(shape, folded):
        _, kind, name = shape[number]
        lines = [GLYPHS.get(kind, "") + _as_text(name) + (f" +{hidden}" if hidden else "")]
        options: dict[str, object] = {}
        if live and (hidden or kind not in GLYPHS):
            lines.append("·")
            options["width"] = CHECK_WIDTH_IN if kind == "check" else SKILL_WIDTH_IN
        if kind == "skill":  # the page sets these in bold, and maybe in a wider font
            options["margin"] = "0.24,0.03"
        label = "".join(f"{line}\\n" for line in lines)
        fill = FILLS.get(kind, BRANCH_FILL)
        graph.add_node(number, id=f"row-{number}", label=label, fillcolor=fill, **options)
        if parent is not None:
            graph.add_edge(parent, number, id=f"edge-{number}")
    for node in graph.nodes():
        if len(edges := graph.out_edges(node)) == 1:  # an only child stands right below
            graph.get_edge(*edges[0]).attr["weight"] = 10
    return graph.draw(format="svg", prog="dot").decode()


def _visible(shape: Shape, folded: frozenset[int]) -> Iterator[tuple[int, int | None, int]]:
    """Each row that shows, with its parent and the number of rows that it hides."""
    ancestors: list[int] = []
    number = 0
    while number < len(shape):
        depth, following = shape[number][0], number + 1
        while number in folded and following < len(shape) and shape[following][0] > depth:
            following += 1
        del ancestors[depth:]
        yield number, ancestors[-1] if ancestors else None, following - number - 1
        ancestors.append(number)
        number = following


def _as_text(name: str) -> str:
    """Graphviz reads backslashes and entities in a label, and XML has no control characters."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    line = textwrap.fill(printable, NAME_LENGTH, max_lines=1, placeholder="…") or "(unnamed)"
    return line.replace("&", "&amp;").replace("\\", "\\\\")
