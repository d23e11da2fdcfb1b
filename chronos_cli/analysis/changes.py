"""What differs between two packs, as the server would read them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from chronos_cli.pack.pack import Pack
from chronos_cli.source.tree import Document
from chronos_cli.workspace.layout import kind_of

Keys = tuple[str, ...]


class Change(NamedTuple):
    """`file` is the path from the pack's root. With `order`, `old` and `new` are the keys of one map, in order."""

    change: Literal["added", "removed", "changed"]
    file: str
    path: Keys
    old: Any
    new: Any
    order: bool = False


def registered(pack: Pack) -> dict[str, list[str]]:
    """What a reload would register."""
    kinds = {
        "keys": list(pack.keybinding.keys),
        "clients": list(pack.clients),
        "controllers": list(pack.controllers),
        "professions": list(pack.professions),
    }
    if forms := pack.forms:
        kinds |= {
            "forms": [*forms.forms],
            "weapons": [*forms.weapons],
            "skills": [*forms.skills],
            "charms": [*forms.charms],
        }
    return kinds


def changes_between(old: Mapping[str, Document], new: Mapping[str, Document]) -> list[Change]:
    """A file that cannot be read now has a diagnostic, and no changes."""
    changes = []
    for file in sorted({*old, *new}):
        before, after = old.get(file), new.get(file)
        if after is None:
            changes.append(Change("removed", file, (), _plain(old[file].root), None))
        elif not after.readable:
            continue
        elif before is None:
            changes.append(Change("added", file, (), None, _plain(after.root)))
        elif not before.readable:
            changes.append(Change("changed", file, (), None, _plain(after.root)))
        else:
            changes += _compare(file, (), _plain(before.root) or {}, _plain(after.root) or {})
    return changes


def _compare(file: str, path: Keys, old: Any, new: Any) -> Iterator[Change]:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if not _same(old, new):
            yield Change("changed", file, path, old, new)
        return
    if _priorities(file, path, old, new) != _priorities(file, path, new, old):
        yield Change("changed", file, path, list(old), list(new), order=True)
    for key, value in new.items():
        if key in old:
            yield from _compare(file, (*path, key), old[key], value)
        else:
            yield Change("added", file, (*path, key), None, value)
    yield from (Change("removed", file, (*path, key), value, None) for key, value in old.items() if key not in new)


def _priorities(file: str, path: Keys, entries: dict[str, Any], other: dict[str, Any]) -> list[str]:
    """The keys that both maps have, in this one's order, where that order decides something."""
    shared = [key for key in entries if key in other]
    match kind_of(file), path:
        case "client", () | (_, "states") | (_, "states", *_, "states"):
            return shared
        case "controller", ("combo",) | ("combo_chains", _) | ("combo" | "combo_chains", *_, "derive"):
            return shared
        case "controller", ("state", _, "execute"):
            # Steps run by their time, so order matters only among those of one time.
            times = {key: sorted([_time_of(entries[key]), _time_of(other[key])]) for key in shared}
            return sorted(shared, key=times.__getitem__)
        case "profession" | "setting", (*_, "triggers", "list"):
            return shared
    return []


def _time_of(step: Any) -> str:
    return str(step.get("at", 0)) if isinstance(step, dict) else ""


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, list) or isinstance(new, list):
        # The server takes one value alone as a list of one.
        olds, news = (value if isinstance(value, list) else [value] for value in (old, new))
        return len(olds) == len(news) and all(map(_same, olds, news))
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_same(value, new[key]) for key, value in old.items())
    if isinstance(old, str) and isinstance(new, str):
        # A script moved into a `|` block gains a line break.
        return old.rstrip("\n") == new.rstrip("\n")
    return bool(old == new) and isinstance(old, bool) == isinstance(new, bool)


def _plain(value: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return str(value)
