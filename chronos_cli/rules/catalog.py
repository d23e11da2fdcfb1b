"""Every rule, in the order of the reference."""

from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.rules import keys, reading
from chronos_cli.rules.rule import Rule


class Group(NamedTuple):
    title: Message
    rules: tuple[Rule, ...]


GROUPS = (Group(msg("Reading"), (*reading.RULES, *keys.RULES)),)

RULES = {rule.name: rule for group in GROUPS for rule in group.rules}
