"""Every rule, in the order of the reference."""

from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.rules.client import extended, models, posed
from chronos_cli.rules.client import machine as client
from chronos_cli.rules.client import reach as client_reach
from chronos_cli.rules.controller import (
    branches,
    combos,
    explored,
    input_buffer,
    minecraft,
    references,
    state_use,
    states,
    timing,
    units,
)
from chronos_cli.rules.engine.rule import Rule
from chronos_cli.rules.files import reading, values
from chronos_cli.rules.forms import records as forms
from chronos_cli.rules.mythic import names as mythic
from chronos_cli.rules.professions import key_ids, professions, skills
from chronos_cli.rules.scripts import calls as script_calls
from chronos_cli.rules.scripts import placeholders, potions
from chronos_cli.rules.scripts import text as script_text
from chronos_cli.rules.scripts import variables as script_variables


class Group(NamedTuple):
    title: Message
    rules: tuple[Rule, ...]


GROUPS = (
    Group(msg("Reading"), (*reading.RULES, *values.RULES)),
    Group(msg("Client"), (*client.RULES, *client_reach.RULES)),
    Group(msg("Between files"), references.RULES),
    Group(msg("Models"), models.RULES),
    Group(msg("States"), (*timing.RULES, *units.RULES, *states.RULES, *minecraft.RULES)),
    Group(msg("Combos"), (*state_use.RULES, *combos.RULES, *input_buffer.RULES, *key_ids.COMBO_RULES, *branches.RULES)),
    Group(msg("Professions"), (*professions.RULES, *skills.RULES, *key_ids.PROFESSION_RULES)),
    Group(
        msg("Scripts"),
        (*script_text.RULES, *script_calls.RULES, *potions.RULES, *placeholders.RULES, *script_variables.RULES),
    ),
    Group(msg("MythicMobs"), mythic.RULES),
    Group(msg("Forms"), forms.RULES),
    Group(msg("Extended dialect"), extended.RULES),
    Group(msg("Found by explore"), explored.RULES),
    Group(msg("Found by clip check"), posed.RULES),
)

RULES = {rule.name: rule for group in GROUPS for rule in group.rules}
