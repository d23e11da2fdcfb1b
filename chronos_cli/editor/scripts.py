"""The Aria scripts of a file, and what a cursor inside one stands on. The script need not parse."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.aria.parsing.lexer import NAME, Token, tokenize
from chronos_cli.aria.signature import Signature
from chronos_cli.editor.cursor import MARK, Cursor
from chronos_cli.game.binding import declared_signature
from chronos_cli.game.functions import Side, host_names, signatures
from chronos_cli.pack.pack import Pack
from chronos_cli.semantics.script_sites import Placed, client_scripts, controller_scripts
from chronos_cli.workspace.layout import id_of, kind_of

_ANY_RECEIVER = "?"


class OpenCall(NamedTuple):
    """`argument` counts from 0."""

    receiver: str | None
    name: str
    argument: int = 0


class InScript(NamedTuple):
    """`tokens` end with the one that holds the mark."""

    placed: Placed
    tokens: list[Token]

    @property
    def receiver(self) -> str | None:
        """The name in front of the dot, if the mark follows one."""
        return _receiver(self.tokens, len(self.tokens) - 1)

    @property
    def call(self) -> OpenCall | None:
        """The innermost whose brackets are still open."""
        tokens = self.tokens
        brackets: list[OpenCall | None] = []
        for at, (kind, *_) in enumerate(tokens):
            if kind in ("(", "[", "{"):
                is_call = kind == "(" and at > 0 and tokens[at - 1][0] == NAME
                brackets.append(OpenCall(_receiver(tokens, at - 1), tokens[at - 1][1]) if is_call else None)
            elif kind in (")", "]", "}") and brackets:
                brackets.pop()
            elif kind == "," and brackets and (call := brackets[-1]):
                brackets[-1] = call._replace(argument=call.argument + 1)
        return next(filter(None, reversed(brackets)), None)


def scripts_in(pack: Pack, inside: str) -> list[Placed]:
    kind, name = kind_of(inside), id_of(inside)
    if kind == "controller" and name in pack.controllers:
        return list(controller_scripts(pack.controllers[name]))
    return list(client_scripts(pack.clients[name])) if kind == "client" and name in pack.clients else []


def script_at(cursor: Cursor) -> InScript | None:
    """In a comment, it has no tokens."""
    if cursor.is_key or cursor.view.kind not in ("controller", "client"):
        return None
    for placed in scripts_in(cursor.meaning.pack, cursor.view.inside):
        text = placed.script.text
        if MARK in text:
            at = text.index(MARK)
            # From the start of the line, so that a mistake above does not hide it, unless a call is open by then.
            for start in (0, text.rfind("\n", 0, at) + 1):
                tokens = [token for token in tokenize(text, start, len(text))[:-1] if token[2] <= at]
                if tokens and (tokens[-1][3] > at or tokens[-1][1] in "'\"") and "\n" not in text[tokens[-1][2] : at]:
                    return InScript(placed, tokens)
            return InScript(placed, [])
    return None


def functions_of(pack: Pack, side: Side, receiver: str | None) -> Mapping[str, Signature]:
    """With those that chronos.toml declares. An unknown receiver may be an entity, which has what `self` has."""
    declared = {tuple(name.rpartition(".")[::2]): params for name, params in pack.config.functions.items()}
    if receiver and receiver not in host_names(side) and not any(owner == receiver for owner, _ in declared):
        receiver = "self"
    own = {name: declared_signature(params) for (owner, name), params in declared.items() if owner == (receiver or "")}
    return {**(signatures(side, receiver) or {}), **own}


def _receiver(tokens: list[Token], at: int) -> str | None:
    if at < 2 or tokens[at - 1][0] not in (".", "?."):
        return None
    is_bare = tokens[at - 2][0] == NAME and (at < 3 or tokens[at - 3][0] not in (".", "?."))
    return tokens[at - 2][1] if is_bare else _ANY_RECEIVER
