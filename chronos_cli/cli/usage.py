"""Help pages and usage errors in the reader's language. Typer's own are in English only."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import LANGUAGES, Message, msg, tr
from chronos_cli.base.suggest import did_you_mean, suggest
from chronos_cli.cli.values import choices_of, convert_plainly, name_of, see_help
from chronos_cli.report.terminal import pad, paint_for, width, wrap

_WIDEST_PAGE = 110
_WIDEST_TERM = 44
# These name what to work on, so a value that is dropped would look as if it had been done. Of a setting, the last wins.
_SUBJECTS = frozenset(
    (
        "--controller",
        "--client",
        "--form",
        "--profession",
        "--input",
        "--dummy",
        "--rival",
        "--in",
        "--against",
        "--rcon",
    )
)


class Command(TyperCommand):
    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _parsing(ctx):
            given = list(args)
            rest = super().parse_args(ctx, args)
            if not ctx.resilient_parsing:
                self._refuse_repeats(ctx, given)
            return rest

    def _refuse_repeats(self, ctx: Any, args: list[str]) -> None:
        """Typer keeps an option's last value and drops the others, so the line is parsed again, keeping them all."""
        single = [each for each in self.params if isinstance(each, TyperOption) and _names_one_subject(each)]
        collector = copy(self)
        collector.params = [_collecting(each) if each in single else each for each in self.params]
        values = collector.make_parser(ctx).parse_args(args)[0]
        for option in single:
            if len(set(values.get(option.name or "") or ())) > 1:
                message = msg("{option} is given more than once, but it takes one value", option=name_of(option))
                raise ChronosError(message, mend=msg("run the command once for each value"))

    def get_help(self, ctx: Any) -> str:
        return _page(self, ctx, [])

    def invoke(self, ctx: Any) -> Any:
        if ctx.args:
            raise ChronosError(msg('"{argument}" is one argument too many', argument=ctx.args[0]), mend=see_help(ctx))
        return super().invoke(ctx)


def _names_one_subject(option: TyperOption) -> bool:
    return not option.multiple and not _SUBJECTS.isdisjoint(option.opts)


def _collecting(option: TyperOption) -> TyperOption:
    twin = copy(option)
    twin.multiple = True
    return twin


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args == ["--"] and not ctx.resilient_parsing:
            raise ChronosError(msg("{name} is missing", name="COMMAND"), mend=see_help(ctx))
        with _parsing(ctx):
            return super().parse_args(ctx, args if args or ctx.resilient_parsing else ["--help"])

    def get_help(self, ctx: Any) -> str:
        return _page(self, ctx, [(name, (each.help or "").partition("\n")[0]) for name, each in self.commands.items()])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            message = msg('there is no command "{name}"', name=args[0])
            raise ChronosError(message, mend=_meant(suggest(args[0], self.commands)) or see_help(ctx))
        return super().resolve_command(ctx, args)


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except SystemExit as leaving:
        # On a closed pipe Typer exits with 1, which would mean that the pack has errors.
        if isinstance(leaving.__context__, BrokenPipeError):
            raise leaving.__context__ from None
        raise
    except typer.TyperException as error:
        raise ChronosError(_unexplained(error), mend=see_help(None)) from None


@contextmanager
def _parsing(ctx: Any) -> Iterator[None]:
    """Typer's kinds of usage error are private, so what is wrong with an option is read from its declaration."""
    convert_plainly(ctx)
    try:
        yield
    except typer.TyperException as error:
        name = getattr(error, "option_name", None)
        options = {
            spelling: option
            for option in ctx.command.get_params(ctx)
            if isinstance(option, TyperOption)
            for spelling in (*option.opts, *option.secondary_opts)
        }
        meant = None
        if name is None:
            message = _unexplained(error)
        elif name not in options:
            message = msg('there is no option "{name}"', name=name)
            meant = _meant(suggest(name, [each for each in options if each.startswith("--")]))
        elif options[name].is_flag:
            message = msg("{option} takes no value", option=name)
        else:
            message = msg("{option} needs a value after it", option=name)
        raise ChronosError(message, mend=meant or see_help(ctx)) from None


def _unexplained(error: typer.TyperException) -> Message:
    return msg("the command is incomplete or wrong ({detail})", detail=error.message)


def _meant(name: str | None) -> Message | None:
    return did_you_mean(name) if name else None


def _option_row(option: Any, ctx: Any) -> tuple[str, str]:
    typers_own = {
        "--help": tr("show this help"),
        "--install-completion": tr("set up Tab completion for this shell"),
        "--show-completion": tr("print the Tab completion script for this shell"),
    }
    names = sorted([*option.opts, *option.secondary_opts], key=len)
    value = "" if option.is_flag else option.metavar or "|".join(choices_of(option, ctx)) or option.name.upper()
    purpose = typers_own.get(names[-1]) or option.help or ""
    if not option.is_flag and option.show_default and isinstance(option.default, str | int | float):
        purpose = str(msg("{purpose} (default: {default})", purpose=purpose, default=option.default))
    return f"{', '.join(names)} {value}".rstrip(), purpose


def _page(command: Any, ctx: Any, commands: list[tuple[str, str]]) -> str:
    paint = paint_for(sys.stdout)
    cells = min(shutil.get_terminal_size().columns, _WIDEST_PAGE)
    parameters = [each for each in command.get_params(ctx) if not each.hidden]
    arguments = [each for each in parameters if each.param_type_name == "argument"]
    options = [_option_row(each, ctx) for each in parameters if each.param_type_name == "option"]
    options.insert(-1, (f"--lang {'|'.join(LANGUAGES)}", tr("the language of messages")))
    slots = [name_of(each) if each.required else f"[{name_of(each).strip('[]')}]" for each in arguments]
    usage = " ".join([ctx.command_path, "[OPTIONS]", *(["COMMAND"] if commands else slots)])
    lines = [paint(tr("Usage:"), "bold") + f" {usage}"]
    for paragraph in filter(None, command.help.split("\n")):
        lines += ["", *wrap(paragraph, cells)]
    for heading, rows in (
        (tr("Commands:"), commands),
        (tr("Arguments:"), [(name_of(each), each.help or "") for each in arguments]),
        (tr("Options:"), options),
        (tr("Examples:"), [line.split("\t") for line in command.epilog.splitlines()]),
    ):
        if rows:
            lines += ["", paint(heading, "bold")]
            column = max((width(term) for term, _ in rows if width(term) <= _WIDEST_TERM), default=2)
            for term, purpose in rows:
                parts = [" " * column + f"    {part}" for part in wrap(purpose, cells - column - 4)]
                beside = f"  {parts.pop(0).lstrip()}" if width(term) <= column else ""
                lines += [f"  {paint(pad(term, column), 'cyan')}{beside}", *parts]
    return "\n".join(lines)
