"""The parameters of the function whose call is being typed."""

from typing import NamedTuple

from chronos_cli.aria.signature import Signature
from chronos_cli.editor.cursor import cursor_at
from chronos_cli.editor.scripts import functions_of, script_at
from chronos_cli.editor.view import View


class CallHelp(NamedTuple):
    """Each of `parameters` is a piece of `label`."""

    label: str
    parameters: list[str]
    active: int


def call_help(view: View, offset: int) -> CallHelp | None:
    cursor = cursor_at(view, offset)
    here = script_at(cursor) if cursor else None
    if not (cursor and here and (call := here.call)):
        return None
    signature = functions_of(cursor.meaning.pack, here.placed.side, call.receiver).get(call.name)
    if signature is None:
        return None
    active = min(call.argument, len(signature.params) - 1) if signature.most is None else call.argument
    return CallHelp(label_of(call.name, signature), _parameters(signature), active)


def label_of(name: str, signature: Signature) -> str:
    return f"{name}({', '.join(_parameters(signature))})"


def _parameters(signature: Signature) -> list[str]:
    pairs = zip(signature.params, signature.types, strict=True)
    return [name if kind == "any" else f"{name}: {kind}" for name, kind in pairs]
