"""Every rule, in the order of the reference."""

from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.rules import (
    between,
    branches,
    client,
    client_reach,
    combos,
    explored,
    extended,
    forms,
    key_ids,
    models,
    professions,
    reading,
    script_calls,
    script_text,
    script_variables,
    skills,
    state_use,
    states,
    timing,
    values,
)
from chronos_cli.rules.rule import Rule


class Group(NamedTuple):
    title: Message
    rules: tuple[Rule, ...]


GROUPS = (
    Group(msg("Reading"), (*reading.RULES, *values.RULES)),
    Group(msg("Client"), (*client.RULES, *client_reach.RULES)),
    Group(msg("Between files"), between.RULES),
    Group(msg("Models"), models.RULES),
    Group(msg("States"), (*timing.RULES, *states.RULES)),
    Group(msg("Combos"), (*state_use.RULES, *combos.RULES, *key_ids.COMBO_RULES, *branches.RULES)),
    Group(msg("Professions"), (*professions.RULES, *skills.RULES, *key_ids.PROFESSION_RULES)),
    Group(msg("Scripts"), (*script_text.RULES, *script_calls.RULES, *script_variables.RULES)),
    Group(msg("Forms"), forms.RULES),
    Group(msg("Extended dialect"), extended.RULES),
    Group(msg("Found by explore"), explored.RULES),
)

RULES = {rule.name: rule for group in GROUPS for rule in group.rules}
