"""The names in Chronos's own placeholders, which may stand in any text."""

import re

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.occurrence import Role, Scope
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.scalar_offsets import span_inside

COOLDOWN_PREFIX = "chronos_cooldown_"
_GIVING = {"chronos_state": Kind.STATE, "chronos_state_group": Kind.GROUP, "chronos_controller": Kind.CONTROLLER}


def cooldowns_in(value: str) -> list[tuple[int, int]]:
    """The offsets of each group's name. A placeholder that stands alone needs no percent signs."""
    if COOLDOWN_PREFIX not in value:
        return []
    found = re.finditer(rf"%{COOLDOWN_PREFIX}([^%]+)%|^{COOLDOWN_PREFIX}([^%]+)$", value)
    return [each.span(each.lastindex or 0) for each in found]


def kind_given_by(placeholder: str) -> Kind | None:
    return _GIVING.get(placeholder.strip("%"))


def add_cooldowns(names: FileNames, scope: Scope, key: str, value: str, text: Text, typed: tuple[int, int]) -> None:
    """`typed` are the offsets of the key or value that spells `value`."""
    for start, end in cooldowns_in(value):
        name = Name(value[start:end], span_inside(text, typed * 2, value, start, end))
        names.add_name(Kind.COOLDOWN, Role.MENTION, scope, key, name)
