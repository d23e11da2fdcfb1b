"""What can be typed at the cursor."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from chronos_cli.aria.parsing.lexer import BAD, NAME, RESERVED, STRING
from chronos_cli.base.name_kind import Kind
from chronos_cli.editor import models
from chronos_cli.editor.cursor import MARK, Cursor, cursor_at
from chronos_cli.editor.schemas import description_of, keys_of, words_of
from chronos_cli.editor.scripts import InScript, functions_of, script_at
from chronos_cli.editor.signatures import label_of
from chronos_cli.editor.view import View
from chronos_cli.game import reserved
from chronos_cli.game.functions import host_names, signatures
from chronos_cli.game.potions import POTIONS
from chronos_cli.game.server_functions import SELF
from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.professions.key_ids import physical_keys
from chronos_cli.semantics.names.occurrence import Role
from chronos_cli.source.edits.spelling import escaped, spelt

_LONGEST_COMPARISON = 5  # The tokens of `getState ( ) == '…'`.


class Sort(StrEnum):
    KEY = auto()
    WORD = auto()
    NAME = auto()
    FUNCTION = auto()
    VARIABLE = auto()
    KEYWORD = auto()


class Choice(NamedTuple):
    """`text` is what is typed, where that is not the label."""

    label: str
    sort: Sort
    detail: str | None = None
    about: str | None = None
    text: str | None = None


class Completions(NamedTuple):
    """A choice takes the place of the characters from `start` to `end`."""

    start: int
    end: int
    choices: list[Choice]


def completions(view: View, offset: int) -> Completions:
    cursor = cursor_at(view, offset)
    if cursor is None:
        return Completions(offset, offset, [])
    if here := script_at(cursor):
        word, choices = _in_script(cursor, here)
    else:
        word, choices = _in_file(cursor)
        choices = [_typed(cursor, choice) if word == cursor.word else choice for choice in choices]
    unique = {choice.label: choice for choice in reversed(choices) if choice.label and MARK not in choice.label}
    return Completions(*cursor.extent(word), list(reversed(unique.values())))


def _in_file(cursor: Cursor) -> tuple[str, list[Choice]]:
    """With the word that the choices replace: in a line of MythicMobs, that is only a part of the value."""
    word, choices = cursor.word, []
    if cursor.is_key:
        for key, schema in keys_of(cursor.schemas).items():
            choices.append(Choice(key, Sort.KEY, about=description_of([schema])))
    else:
        for each in words_of(cursor.schemas):
            choices.append(Choice(each if isinstance(each, str) else spelt(each), Sort.WORD))
    if not choices or any(isinstance(schema.get("additionalProperties"), dict) for schema in cursor.schemas):
        choices += _names(_unindexed(cursor))
        names = cursor.meaning.names
        for each in names.in_file(cursor.view.text.file, MARK):
            # A group is defined by being used, so the names that are there already fit.
            if each.role is not Role.DEFINITION or each.kind in (Kind.GROUP, Kind.COOLDOWN):
                word = each.name
                choices += _names(names.candidates(each))
    return word, [choice for choice in choices if choice.label not in cursor.siblings]


def _unindexed(cursor: Cursor) -> Iterator[str]:
    kind, path = cursor.view.kind, cursor.path
    if models.names_a_model(cursor):
        yield from cursor.meaning.pack.models.files
    elif models.names_a_clip(cursor):
        yield from (clip for model in models.models_at(cursor) for clip in model.clips)
    elif models.names_a_bone(cursor):
        yield from (bone for model in models.models_at(cursor) for bone in model.bones)
    elif kind == "client" and cursor.is_key and path[-1:] == ["states"]:
        yield from reserved.RESERVED
    elif kind == "keybinding" and not cursor.is_key and path[:1] == ["keys"]:
        yield from physical_keys()
    elif kind == "config" and path in ([["severity"]] if cursor.is_key else [["ignore"], ["select"]]):
        yield from RULES


def _typed(cursor: Cursor, choice: Choice) -> Choice:
    """With the quotes that it needs there, and for a key with what follows it."""
    text, is_toml = choice.label, cursor.view.kind == "config"
    is_text = choice.sort is not Sort.WORD or text in words_of(cursor.schemas)
    if cursor.style in ("'", '"'):
        return choice._replace(text=escaped(text, cursor.style))
    if is_text and not (is_toml and cursor.is_key):
        text = spelt(text, '"' * is_toml, in_flow=cursor.in_flow, is_key=cursor.is_key)
    return choice._replace(text=text + (" = " if is_toml else ": ") * cursor.lacks_colon)


def _in_script(cursor: Cursor, here: InScript) -> tuple[str, list[Choice]]:
    kind, word, start, *_ = here.tokens[-1] if here.tokens else ("", "", 0)
    if kind == NAME and not here.placed.script.text[start - 1 : start].isdigit():
        return word, list(_after_dot(cursor, here, here.receiver) if here.receiver else _bare(cursor, here))
    if kind == STRING:
        return word[1:-1], _names(_fitting_text(cursor, here))
    if kind == BAD:
        return here.placed.script.text[start + 1 :].partition(MARK)[0] + MARK, _names(_fitting_text(cursor, here))
    return MARK, []


def _after_dot(cursor: Cursor, here: InScript, receiver: str) -> Iterator[Choice]:
    if receiver == "var":
        yield from (Choice(name, Sort.VARIABLE) for name in _variables(cursor, here))
    else:
        yield from _functions(cursor, here, receiver)


def _bare(cursor: Cursor, here: InScript) -> Iterator[Choice]:
    script, side, is_condition, scope = here.placed
    yield from _functions(cursor, here, None)
    own = re.findall(r"(?<![.\w])([^\W\d]\w*)(?=\s*=(?!=)|\s+in\b)", script.text)
    given = cursor.meaning.names.visible(Kind.PARAMETER, scope) if side == "client" and is_condition else {}
    declared = [name.partition(".")[0] for name in cursor.meaning.pack.config.functions if "." in name]
    hosts = sorted(host_names(side) - (signatures(side, None) or {}).keys())
    kept = [f"var.{name}" for name in _variables(cursor, here)]
    yield from (Choice(name, Sort.VARIABLE) for name in (*own, *given, "var", *kept, *hosts, *declared))
    yield from (Choice(word, Sort.KEYWORD) for word in sorted(RESERVED))


def _functions(cursor: Cursor, here: InScript, receiver: str | None) -> Iterator[Choice]:
    for name, signature in functions_of(cursor.meaning.pack, here.placed.side, receiver).items():
        yield Choice(name, Sort.FUNCTION, label_of(name, signature))


def _variables(cursor: Cursor, here: InScript) -> list[str]:
    """The index lacks those of a script that does not parse, as this one may not."""
    own = re.findall(r"\bvar\.(\w+)\s*[-+*/]?=(?!=)", here.placed.script.text)
    return [*cursor.meaning.names.visible(Kind.VARIABLE, here.placed.scope), *own]


def _fitting_text(cursor: Cursor, here: InScript) -> Iterable[str]:
    """For a string that is a function's argument, or is compared with its answer."""
    if here.placed.side != "server":
        return ()
    kind, call = None, here.call
    match [word for _, word, *_ in here.tokens[-_LONGEST_COMPARISON:-1]]:
        case [name, "(", ")", "==" | "!="] if name in SELF.entries:
            kind = SELF.entries[name].gives
        case _ if call and call.name in SELF.entries:
            if "PotionEffect" in call.name and not call.argument:
                return POTIONS
            entry = SELF.entries[call.name]
            kind = dict(enumerate(map(entry.names.get, entry.signature.params))).get(call.argument)
    if kind is Kind.CONTROLLER:
        return cursor.meaning.pack.controllers
    return cursor.meaning.names.visible(kind, here.placed.scope) if kind else ()


def _names(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, Sort.NAME) for name in names]
