"""A graph as Mermaid and as Graphviz's DOT. Whatever a label holds, it stays text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chronos_cli.analysis.graphs.combos import Cluster, Graph, Line, Shape, Stroke
from chronos_cli.report.terminal import safe

# Graphviz refuses a label that is wider than it can lay out.
_LONGEST_LINE = 200
_INK = "#1f2328"


class _Fill(NamedTuple):
    inside: str
    edge: str


class _Pen(NamedTuple):
    colour: str
    dot: str
    mermaid: str


_FILLS = {
    Shape.STATE: _Fill("#ddf4ff", "#0969da"),
    Shape.SOURCE: _Fill("#eaeef2", "#57606a"),
    Shape.DRIVEN: _Fill("#fbefff", "#8250df"),
    Shape.UNREACHED: _Fill("#ffffff", "#8c959f"),
}
_PENS = {
    Stroke.PLAIN: _Pen("#57606a", "solid", "-->"),
    Stroke.AUTO: _Pen("#1a7f37", "dashed", "-.->"),
    Stroke.FORCE: _Pen("#cf222e", "bold", "==>"),
    Stroke.LOOP: _Pen("#0969da", "dashed", "-.->"),
    Stroke.SCRIPT: _Pen("#8250df", "solid", "-->"),
    Stroke.CLIP: _Pen("#bc4c00", "dotted", "-.->"),
}


def render_dot(graph: Graph) -> str:
    lines = [
        "digraph {",
        '  graph [rankdir=LR, labelloc=t, fontname="sans-serif"]',
        '  node [shape=box, fontname="sans-serif", fontsize=12]',
        '  edge [fontname="sans-serif", fontsize=10]',
        *_dot_cluster(graph.top, "  "),
    ]
    for arrow in graph.arrows:
        pen = _PENS[arrow.stroke]
        look = f'style={pen.dot}, color="{pen.colour}", fontcolor="{pen.colour}"'
        lines.append(f"  {arrow.source} -> {arrow.target} [label={_dot_label(arrow.lines)}, {look}]")
    return "\n".join([*lines, "}\n"])


def _dot_cluster(cluster: Cluster, indent: str) -> Iterator[str]:
    yield f"{indent}label={_dot_label([cluster.title])}"
    for box in cluster.boxes:
        fill = _FILLS[box.shape]
        style = {Shape.SOURCE: "filled,rounded", Shape.UNREACHED: "filled,dashed"}.get(box.shape, "filled")
        look = f'style="{style}", fillcolor="{fill.inside}", color="{fill.edge}"'
        yield f"{indent}{box.id} [label={_dot_label(box.lines)}, {look}]"
    for inner in cluster.clusters:
        yield f"{indent}subgraph cluster_{inner.id} {{"
        yield f'{indent}  color="{_FILLS[Shape.UNREACHED].edge}"'
        yield from _dot_cluster(inner, indent + "  ")
        yield f"{indent}}}"


def _dot_label(lines: Iterable[Line]) -> str:
    """Graphviz reads entities even in a quoted label."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(_text(line).translate(escapes) for line in lines) + '"'


def render_mermaid(graph: Graph) -> str:
    lines = ["flowchart LR", f"  %% {_mermaid_text(graph.top.title)}", *_mermaid_cluster(graph.top, "  ")]
    for arrow in graph.arrows:
        label = f"|{_mermaid_label(arrow.lines)}|" if arrow.lines else ""
        lines.append(f"  {arrow.source} {_PENS[arrow.stroke].mermaid}{label} {arrow.target}")
    for shape, fill in _FILLS.items():
        dashes = ",stroke-dasharray:4" * (shape is Shape.UNREACHED)
        lines.append(f"  classDef {shape}Box fill:{fill.inside},stroke:{fill.edge},color:{_INK}{dashes}")
    for stroke, pen in _PENS.items():
        places = [str(at) for at, arrow in enumerate(graph.arrows) if arrow.stroke is stroke]
        if places and stroke is not Stroke.PLAIN:
            lines.append(f"  linkStyle {','.join(places)} stroke:{pen.colour}")
    return "\n".join(lines) + "\n"


def _mermaid_cluster(cluster: Cluster, indent: str) -> Iterator[str]:
    for box in cluster.boxes:
        label = _mermaid_label(box.lines)
        yield f"{indent}{box.id}([{label}])" if box.shape is Shape.SOURCE else f"{indent}{box.id}[{label}]"
    for shape in Shape:
        if ids := [box.id for box in cluster.boxes if box.shape is shape]:
            yield f"{indent}class {','.join(ids)} {shape}Box"
    for inner in cluster.clusters:
        yield f"{indent}subgraph {inner.id}[{_mermaid_label([inner.title])}]"
        yield f"{indent}  direction LR"
        yield from _mermaid_cluster(inner, indent + "  ")
        yield f"{indent}end"


def _mermaid_label(lines: Iterable[Line]) -> str:
    return '"' + ("<br>".join(map(_mermaid_text, lines)) or "#32;") + '"'


def _mermaid_text(line: Line) -> str:
    """Quotes are not enough: a label is read as Markdown, HTML, a formula and an icon, and "direction" as a keyword."""
    unsure = r"[^\w ,/“”（）、，：；]|(?<![^\W_])_|_(?![^\W_])|^ |(?<=direction) "
    return re.sub(unsure, lambda found: f"#{ord(found[0])};", _text(line))


def _text(line: Line) -> str:
    """Without the two characters that no SVG file may hold."""
    text = safe(line).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
    return text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…"
