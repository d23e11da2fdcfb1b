"""`chronos init`."""

from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.message import msg, tr
from chronos_cli.workspace.templates import read_template, schema_path, template_names, write_new_pack

HELP = tr("create a working pack that you can change")
EXAMPLES = (
    ("chronos init my-pack", tr("a small pack with one combo")),
    ("chronos init my-pack --template katana", tr("a copy of a larger example")),
)
_TEMPLATES = str(msg("one of: {choices}", choices=template_names()))


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=tr("where to write it; no file is overwritten"))],
    template: Annotated[str, typer.Option(metavar="NAME", help=_TEMPLATES, autocompletion=template_names)] = "starter",
) -> None:
    from chronos_cli.pack.schema.catalog import PLUGIN_KINDS
    from chronos_cli.report.new_pack import render_new_pack
    from chronos_cli.report.schema import render_schema
    from chronos_cli.workspace.files import shown
    from chronos_cli.workspace.layout import kind_of

    contents = read_template(template)
    kinds = {*PLUGIN_KINDS, *filter(None, map(kind_of, contents))}
    write_new_pack(folder, contents | {schema_path(kind): render_schema(kind).encode() for kind in sorted(kinds)})
    print(render_new_pack(shown(folder), list(contents)))
