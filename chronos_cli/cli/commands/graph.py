"""`chronos graph`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.subject import choose

HELP = tr("draw a controller's combos or a client machine, as Mermaid or DOT")
EXAMPLES = (
    ("chronos graph --controller sword", tr("the combo trees, for a Markdown page or a Mermaid editor")),
    ("chronos graph --controller sword --output sword.png", tr("a picture, if Graphviz is installed")),
    ("chronos graph --client hero --format dot --output hero.dot", tr("a client machine, for Graphviz")),
)


class Format(StrEnum):
    MERMAID = "mermaid"
    DOT = "dot"


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    controller: Annotated[str | None, typer.Option(metavar="ID", help=tr("the controller to show"))] = None,
    client: Annotated[str | None, typer.Option(metavar="ID", help=tr("the client machine to show"))] = None,
    style: Annotated[
        Format | None, typer.Option("--format", help=tr("by default, what the name of --output says, or mermaid"))
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write the result to this file"))] = None,
    force: Annotated[
        bool, typer.Option("--force", help=tr("show the parts that load, even if the pack has errors"))
    ] = False,
) -> None:
    from chronos_cli.analysis.graphs.client import client_graph
    from chronos_cli.analysis.graphs.combos import combo_graph
    from chronos_cli.report.graphs import render_dot, render_mermaid
    from chronos_cli.workspace.graphviz import draw
    from chronos_cli.workspace.output import PICTURES, check_outputs, write_whole

    check_outputs([output], draws=True)
    ending = output.suffix.lower() if output else ""
    if ending in PICTURES and style is Format.MERMAID:
        raise ChronosError(msg("Mermaid is text, not a picture"), mend=msg("leave out --format"))
    if style is None and ending in (*PICTURES, ".dot", ".gv"):
        style = Format.DOT
    pack = shared.load_sound_pack(path, force)
    known = {"controller": list(pack.controllers), "client": list(pack.clients)}
    kind, name = choose({"controller": controller, "client": client}, known)
    graph = client_graph(pack, pack.clients[name]) if kind == "client" else combo_graph(pack.controllers[name])
    text = render_dot(graph) if style is Format.DOT else render_mermaid(graph)
    if output:
        write_whole(output, draw(text, ending) if ending in PICTURES else text)
    else:
        sys.stdout.write(text)
