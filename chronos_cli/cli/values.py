"""Turns arguments into values. Typer does it with pydantic, whose import takes longer than checking a small pack."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.base.system_names import from_system


def convert_plainly(parameters: Iterable[Any]) -> None:
    """Takes over choices, flags, text, paths and numbers. Any other type is left to Typer."""
    for parameter in parameters:
        described = parameter.type_descriptor
        kind = get_args(described.annotation)[0] if described.is_list else described.annotation
        if choices_of(parameter) or kind in (bool, str, Path, int, float):
            parameter._runtime_param = _Converter(kind)


def name_of(parameter: Any) -> str:
    is_option = parameter.param_type_name == "option"
    return str(parameter.opts[0] if is_option else parameter.metavar or parameter.name.upper())


def choices_of(parameter: Any) -> dict[str, object]:
    return {str(getattr(choice, "value", choice)): choice for choice in parameter.type_descriptor.choices or ()}


def see_help(ctx: Any) -> Message:
    return msg('run "{command} --help" to see how it is used', command=ctx.command_path if ctx else "chronos")


class _Converter:
    def __init__(self, kind: Any) -> None:
        self.kind = kind

    def coerce(self, value: Any, param: Any, ctx: Any) -> object:
        if param.multiple or param.nargs == -1:
            return [self._one(item, param, ctx) for item in value or ()]
        return None if value is None else self._one(value, param, ctx)

    def _one(self, value: Any, parameter: Any, ctx: Any) -> object:
        if choices := choices_of(parameter):
            written = str(getattr(value, "value", value))
            if written in choices:
                return choices[written]
            wanted = msg("one of: {choices}", choices=list(choices))
        elif self.kind is str:
            return from_system(value)
        elif self.kind not in (int, float):
            return self.kind(value)
        else:
            least, most = parameter.type_descriptor.parameter_info.min, parameter.type_descriptor.parameter_info.max
            number = self._number(value)
            if number is None:
                wanted = msg("a whole number") if self.kind is int else msg("a number")
            elif least is not None and number < least:
                wanted = msg("at least {least}", least=least)
            elif most is not None and number > most:
                wanted = msg("at most {most}", most=most)
            else:
                return number
        message = msg(
            '{name} cannot be "{value}"; it must be {wanted}', name=name_of(parameter), value=value, wanted=wanted
        )
        raise ChronosError(message, mend=see_help(ctx))

    def _number(self, value: object) -> float | None:
        try:
            number: float = self.kind(value)
            return number if math.isfinite(number) else None
        except (ValueError, OverflowError):
            return None
