"""`chronos lsp`."""

import sys
from typing import Annotated

import typer

from chronos_cli.base.message import msg, tr

HELP = tr("serve an editor: show mistakes as you type, and offer the right names")
EXAMPLES = (
    ("chronos lsp", tr("the command to give to your editor, which starts it by itself")),
    ("chronos lsp --lang zh-CN", tr("answer in Chinese, whatever the editor's language is")),
)


def command(
    stdio: Annotated[bool, typer.Option("--stdio", help=tr("changes nothing; some editors add it"))] = False,
) -> None:
    from chronos_cli.cli.language import follow_locale
    from chronos_cli.cli.shared import notice
    from chronos_cli.lsp.serve import serve

    if sys.stdin.isatty():
        notice(msg("this command is for an editor to start; press Ctrl-C to stop it"))
    is_chosen = any(argument.partition("=")[0] == "--lang" for argument in sys.argv)
    raise typer.Exit(serve(None if is_chosen else follow_locale))
