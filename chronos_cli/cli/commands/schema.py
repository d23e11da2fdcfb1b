"""`chronos schema`."""

import sys
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.pack.schema.catalog import KINDS

HELP = tr("print the JSON Schema of one kind of file, for an editor or another tool")
EXAMPLES = (
    ("chronos schema controller", tr("the schema of the files in controllers/")),
    ("chronos schema config", tr("the schema of chronos.toml")),
)
_KINDS = msg("one of: {choices}", choices=KINDS)


def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=str(_KINDS), autocompletion=lambda: KINDS)],
) -> None:
    from chronos_cli.report.schema import render_schema

    if kind not in KINDS:
        raise ChronosError(
            msg('{name} cannot be "{value}"; it must be {wanted}', name="KIND", value=kind, wanted=_KINDS)
        )
    sys.stdout.write(render_schema(kind))
