"""The edits of a rename."""

import posixpath
import re
from typing import NamedTuple

from chronos_cli.analysis.rename.refusals import check_names, fits_a_file
from chronos_cli.analysis.rename.target import Target, typed_at
from chronos_cli.analysis.rename.unfollowed import Unfollowed, unfollowed
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import Edit
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Occurrence, Role, Within
from chronos_cli.source.edits.apply import CannotEditError, offsets
from chronos_cli.source.edits.outline import Node, outline
from chronos_cli.source.edits.scalars import Stretch, aria_string, replace_apart
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.scalar_offsets import span_inside

_BARE_TOML_KEY = re.compile(r"[A-Za-z0-9_-]+")


class Rename(NamedTuple):
    """`moves` has each renamed file's new path, and `texts` what was read of every file that changes.

    Both go by file, as a span has it. The edits are to the files under their old names.
    """

    edits: list[Edit]
    moves: dict[str, str]
    texts: dict[str, Text]
    unfollowed: list[Unfollowed]


def plan_rename(meaning: Meaning, target: Target, new: str) -> Rename:
    """Raises `ChronosError` if it is refused."""
    check_names(meaning, target, new)
    wanted: dict[Text, dict[Node, set[Stretch]]] = {}
    moves = {}
    for each in target.occurrences:
        text, start, end = typed_at(each)
        nodes = wanted.setdefault(text, {})
        if new_file := _new_file(meaning, each, text.file, new):
            moves[text.file] = new_file
        if end:
            for node, stretch in _stretches(each, text, outline(text).at(start, end), new):
                nodes.setdefault(node, set()).add(stretch)
    _check_unshared(meaning, target)
    edits = [edit for text, nodes in wanted.items() if nodes for edit in replace_apart(text, nodes)]
    texts, config = {text.file: text for text in wanted}, meaning.pack.config
    if target.kind is Kind.CONTROLLER and target.name in config.balance.controllers:
        text, span = config.source.node.text, config.balance.controllers[target.name].name.span
        texts[text.file] = text
        edits.append(Edit(span, _toml_key(target.name, new, text.content[offsets(text, span)[0]])))
    return Rename(sorted(edits), moves, texts, unfollowed(meaning, target))


def _toml_key(old: str, new: str, opening: str) -> str:
    """Quotes stay if they were the owner's choice. A name that fits a file has no double quote and no backslash."""
    if opening == "'" and "'" not in new:
        return f"'{new}'"
    chosen = opening == '"' and _BARE_TOML_KEY.fullmatch(old)
    return new if _BARE_TOML_KEY.fullmatch(new) and not chosen else f'"{new}"'


def _stretches(each: Occurrence, text: Text, node: Node, new: str) -> list[tuple[Node, Stretch]]:
    old, value = each.name, node.value
    if isinstance(each.source, Script):
        if each.source.text != value:
            raise _not_as_written(each)
        if value[each.start] in "'\"":
            return [(node, aria_string(value, each.start, each.end, new))]
        at = value.rindex(old, each.start, each.end)
        return [(node, Stretch(at, at + len(old), new))]
    if old in (value, node.name):
        return [(node, Stretch(0, len(value), new))]
    if node.is_key and node.parent and old in (parts := value.split(".")):
        # Keys such as `slash.speed` and `slash.group` make one section, which the index has once.
        at = len(".".join([*parts[: parts.index(old)], ""]))
        keys = [key for key, _ in node.parent.entries if f"{key.value}.".startswith(f"{value[:at]}{old}.")]
        return [(key, Stretch(at, at + len(old), new)) for key in keys]
    place = (node.start, node.end) * 2
    for found in re.finditer(re.escape(old), value):
        start, end = offsets(text, span_inside(text, place, value, *found.span()))
        if each.start <= start and end <= each.end:
            return [(node, Stretch(*found.span(), new))]
    raise _not_as_written(each)


def _not_as_written(each: Occurrence) -> CannotEditError:
    message = msg("nothing was renamed, because the name cannot be changed as it is written here")
    return CannotEditError(message, each.span)


def _new_file(meaning: Meaning, each: Occurrence, file: str, new: str) -> str | None:
    """A controller's or a client's id is its file's name. A form's skill takes its file along if that has its id."""
    ending = f"{each.name}.yml"
    has_own_file = (each.kind, each.scope.within) == (Kind.SKILL, Within.FORMS)
    follows = has_own_file and each.role is Role.DEFINITION and posixpath.basename(file) == ending
    if each.end and not (follows and fits_a_file(new) and "/" not in new):
        return None
    # The working directory may be among the folders of the id, so that the path does not spell them.
    folder = posixpath.join(posixpath.dirname(file), *[".."] * each.name.count("/"))
    new_file = posixpath.normpath(posixpath.join(folder, f"{new}.yml"))
    for document in meaning.pack.documents.values():
        # Windows takes two names that differ only in case for one.
        if (other := document.text.file) != file and other.casefold() == new_file.casefold():
            raise ChronosError(msg('"{path}" is already there, so nothing was changed', path=other))
    return new_file


def _check_unshared(meaning: Meaning, target: Target) -> None:
    """Through an anchor, one piece of text can stand for two kinds of name."""
    places = {(typed_at(each), each.start) for each in target.occurrences if each.end}
    for kind in meaning.names.files.own[0].by_kind.keys() - {target.kind}:
        for each in meaning.names.occurrences(kind):
            if each.name == target.name and (typed_at(each), each.start) in places:
                message = msg("nothing was renamed, because this text is also the name of something else")
                raise CannotEditError(message, each.span)
