"""Turns arguments into values. Typer does it with pydantic, whose import takes longer than checking a small pack."""

import inspect
import math
from enum import EnumType
from functools import partial
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.base.system_names import from_system
from chronos_cli.cli import paths


def convert_plainly(ctx: Any) -> None:
    """Takes over the command's choices, flags, text, paths and numbers. Any other type is left to Typer."""
    for parameter in ctx.command.get_params(ctx):
        if choices_of(parameter, ctx) or _type_of(parameter, ctx) in (bool, str, Path, int, float):
            parameter.process_value = partial(_process, parameter)


def name_of(parameter: Any) -> str:
    is_option = parameter.param_type_name == "option"
    return str(parameter.opts[0] if is_option else parameter.metavar or parameter.name.upper())


def choices_of(parameter: Any, ctx: Any) -> dict[str, object]:
    kind = _type_of(parameter, ctx)
    choices = kind if isinstance(kind, EnumType) else get_args(kind) if get_origin(kind) is Literal else ()
    return {_written(choice): choice for choice in choices}


def see_help(ctx: Any) -> Message:
    return msg('run "{command} --help" to see how it is used', command=ctx.command_path if ctx else "chronos")


def _type_of(parameter: Any, ctx: Any) -> Any:
    """The type of one value, as the command's function declares it: `Path` for `list[Path] | None`."""
    if getattr(parameter, "is_flag", False) and not parameter.count:
        return bool
    kind = inspect.get_annotations(ctx.command.callback, eval_str=True).get(parameter.name)
    while get_origin(kind) in (Annotated, Union, UnionType, list):
        kind = get_args(kind)[0]
    return kind


def _written(choice: object) -> str:
    return str(getattr(choice, "value", choice))


def _process(parameter: Any, ctx: Any, given: Any) -> object:
    value: object
    if parameter.nargs == -1 and _type_of(parameter, ctx) is Path:
        value = paths.all_matches(given or ()) or None
    elif parameter.multiple or parameter.nargs == -1:
        value = [_convert(item, parameter, ctx) for item in given or ()] or None
    else:
        value = None if given is None else _convert(given, parameter, ctx)
    if parameter.required and value is None:
        message = msg("{name} is missing", name=name_of(parameter))
        if choices := list(choices_of(parameter, ctx)):
            message = msg("{name} is missing; give one of: {choices}", name=name_of(parameter), choices=choices)
        raise ChronosError(message, mend=see_help(ctx))
    return parameter.callback(ctx, parameter, value) if parameter.callback else value


def _convert(value: Any, parameter: Any, ctx: Any) -> object:
    kind = _type_of(parameter, ctx)
    if choices := choices_of(parameter, ctx):
        if _written(value) in choices:
            return choices[_written(value)]
        wanted = msg("one of: {choices}", choices=list(choices))
    elif kind is str:
        return from_system(value)
    elif kind is Path:
        # An option may name an output, and a pattern there could pick a file to be replaced.
        return (paths.checked if parameter.param_type_name == "option" else paths.only_match)(Path(value))
    elif kind not in (int, float):
        return kind(value)
    elif (number := _number(kind, value)) is None:
        wanted = msg("a whole number") if kind is int else msg("a number")
    elif parameter.min is not None and number < parameter.min:
        wanted = msg("at least {least}", least=parameter.min)
    elif parameter.max is not None and number > parameter.max:
        wanted = msg("at most {most}", most=parameter.max)
    else:
        return number
    message = msg(
        '{name} cannot be "{value}"; it must be {wanted}', name=name_of(parameter), value=value, wanted=wanted
    )
    raise ChronosError(message, mend=see_help(ctx))


def _number(kind: type[float], value: str) -> float | None:
    try:
        number = kind(value)
        return number if math.isfinite(number) else None
    except (ValueError, OverflowError):
        return None
