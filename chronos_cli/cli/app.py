"""Joins the commands into one Typer program.

A command is the module of its name in `commands/`. It has the function `command`, its `HELP` (a one-line summary,
then any further paragraphs) and its `EXAMPLES` (pairs of a command line and what it does).

A group of commands is a package there. In place of `command` it has `COMMANDS`, the names of its own modules.
"""

from importlib import import_module
from typing import Annotated

import typer

from chronos_cli import __version__
from chronos_cli.base.message import tr
from chronos_cli.cli.usage import Command, Group, usage_errors

COMMANDS = (
    "init",
    "validate",
    "simulate",
    "play",
    "timings",
    "graph",
    "reload",
    "explore",
    "balance",
    "rename",
    "clip",
    "lsp",
    "explain",
    "schema",
    "eval",
)

HELP = tr("check and simulate config packs for Chronos, without starting the game")
EXAMPLES = (
    ("chronos init my-pack", tr("start a new pack")),
    ("chronos validate plugins/Chronos", tr("find the mistakes in a pack")),
    ("chronos simulate my-pack", tr("run the pack's scripts as tests")),
    ("chronos validate --help", tr("read about one command")),
)


def run_command(arguments: list[str]) -> int:
    app = typer.Typer(cls=Group, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(help=HELP, epilog=_epilog(EXAMPLES))(_options)
    _add_commands(app, "chronos_cli.cli.commands", COMMANDS, arguments)
    with usage_errors():
        code = typer.main.get_command(app).main(arguments, "chronos", standalone_mode=False)
    return code or 0


def _add_commands(app: typer.Typer, package: str, names: tuple[str, ...], arguments: list[str]) -> None:
    """Imports only the command that is asked for. Help, completion and a misspelt name need them all."""
    for name in arguments[:1] if arguments and arguments[0] in names else names:
        module = import_module(f"{package}.{name}")
        epilog = _epilog(module.EXAMPLES)
        if hasattr(module, "COMMANDS"):
            group = typer.Typer()
            _add_commands(group, module.__name__, module.COMMANDS, arguments[1:])
            app.add_typer(group, name=name, cls=Group, help=module.HELP, epilog=epilog)
        else:
            app.command(name, cls=Command, help=module.HELP, epilog=epilog)(module.command)


def _epilog(examples: tuple[tuple[str, str], ...]) -> str:
    return "\n".join(f"{line}\t{purpose}" for line, purpose in examples)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"chronos {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help=tr("show the version"))
    ] = False,
) -> None:
    """The options that come before a command act through their callbacks."""
