"""Names that an already reported mistake may hide, so that no rule reports follow-on errors."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.config import Config
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.schema.section import Section


def in_doubt(section: Section, *path: str) -> bool:
    """Whether a key on this path broke its schema, or seems to be there under a misspelt name."""
    if not section.reading.broken:
        return False
    for key in path:
        if section.is_broken(key) or (key not in section.node and _is_misspelt(section, key)):
            return True
        section = section.section(key)
    return False


def setting_in_doubt(config: Config, *path: str) -> bool:
    """Whether chronos.toml may have meant to set this, and could not be read."""
    return not config.readable or in_doubt(config.source, *path)


def no_controller_has(pack: Pack, state: str) -> bool:
    """Whether a state's id is surely in none of the pack's controllers."""
    return pack.controllers.hides_nothing and all(
        each.states.lacks(state) and not in_doubt(each.source, "state") for each in pack.controllers.values()
    )


def unread_text(controller: Controller) -> str:
    """The controller's scripts that do not parse, and whatever else in it could not be used, inherited states too."""
    parts = [script.text for script in controller.scripts() if script.program is None and script.constant is None]
    inherited = [state.source for state in controller.states.values() if state.owner != controller.id]
    for section in (controller.source, *inherited):
        if section.reading.broken:
            parts += _broken_values(section.node, section.reading.broken)
    return "\n".join(parts)


def _is_misspelt(section: Section, key: str) -> bool:
    known = section.schema.get("properties", {})
    absent = [other for other in known if other not in section.node]
    return any(suggest(written, absent) == key for written in section.node if written not in known)


def _broken_values(node: Any, broken: set[tuple[int, str | int | None]]) -> Iterator[str]:
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if (id(node), key) in broken:
            yield f"{key} {value}"
        elif isinstance(value, dict | list):
            yield from _broken_values(value, broken)
