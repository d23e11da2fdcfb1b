"""`chronos explain`."""

import shutil
import sys
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr

HELP = tr("explain a rule with a bad and a good example, or list the rules")
EXAMPLES = (
    ("chronos explain", tr("list every rule")),
    ("chronos explain shadowed-state", tr("read why it matters, and how to fix it")),
)

_WIDEST_PAGE = 120


def _rule_names() -> list[str]:
    from chronos_cli.rules.catalog import RULES

    return list(RULES)


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULE]", help=tr("the name in square brackets in an error or warning"), autocompletion=_rule_names
        ),
    ] = None,
) -> None:
    from chronos_cli.base.suggest import did_you_mean, suggest
    from chronos_cli.report.rule_pages import render_rule, render_rule_list
    from chronos_cli.report.terminal import paint_for
    from chronos_cli.rules.catalog import GROUPS, RULES

    paint, cells = paint_for(sys.stdout), _WIDEST_PAGE
    if sys.stdout.isatty():
        cells = min(cells, shutil.get_terminal_size().columns - 1)
    if name is None:
        sys.stdout.write(render_rule_list(GROUPS, cells, paint))
    elif name in RULES:
        sys.stdout.write(render_rule(RULES[name], cells, paint))
    else:
        meant = suggest(name, RULES)
        mend = did_you_mean(meant) if meant else msg('"chronos explain" lists the rules')
        raise ChronosError(msg('there is no rule "{name}"', name=name), mend=mend)
