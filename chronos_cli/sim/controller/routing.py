"""Which controller a profession gives the player."""

from collections.abc import Mapping

from chronos_cli.game.facts import Facts
from chronos_cli.game.placeholders import own_placeholders
from chronos_cli.pack.records.profession import Profession, Router
from chronos_cli.source.yaml.unquoted_values import as_text


def routed_controller(profession: Profession, facts: Facts) -> str | None:
    named = _named_by(profession.router, facts) if profession.routed else None
    if named in profession.allowed:
        return named
    return profession.default.text if profession.default else None


def own_placeholders_asked(profession: Profession) -> list[str]:
    """The router's texts that hold a placeholder of Chronos's own."""
    conditions = [each for trigger in profession.router.triggers for each in trigger.conditions]
    return [text for fact, text, _ in conditions if fact == "papi" and own_placeholders(text)]


def _named_by(router: Router, facts: Facts) -> str | None:
    if router.by_main_hand:
        return _value_at(facts.main_hand, router.main_hand_path)
    for trigger in router.triggers if router.by_triggers else ():
        if all(_value_at(getattr(facts, fact), path) == wanted for fact, path, wanted in trigger.conditions):
            return trigger.controller.text if trigger.controller else None
    return None


def _value_at(data: object, path: str) -> str | None:
    """A script may write item data nested or with the whole path as one key, and a placeholder without its `%`."""
    if not isinstance(data, Mapping):
        return None
    for key in (path, path.strip("%")):
        if isinstance(data.get(key), str | int | float):
            return as_text(data[key])
    first, dot, rest = path.partition(".")
    return _value_at(data.get(first), rest) if dot else None
