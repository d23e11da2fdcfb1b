"""Times and facts as a simulate script writes them, read and written back."""

from collections.abc import Mapping
from typing import Any

from chronos_cli.base.clock import TICK_MS
from chronos_cli.game.facts import Hand
from chronos_cli.pack.schema.section import Section

_UNITS = (("ms", 1), ("s", 1000), ("t", TICK_MS), ("", 1))


def read_time(owner: Section, key: str) -> float:
    written = owner.value(key)
    if not isinstance(written, str):
        return owner.number(key)
    return time_from_text(written)


def time_from_text(written: str) -> float:
    """In ms. Raises `ValueError` if it is no time."""
    unit, scale = next(pair for pair in _UNITS if written.rstrip().endswith(pair[0]))
    return round(float(written.rstrip().removesuffix(unit)) * scale, 6)


def read_facts(written: Section) -> dict[str, Any]:
    return {key: _fact(written, key) for key in written.written()}


def _fact(facts: Section, key: str) -> Any:
    value = facts.value(key)
    if key in ("swing", "using"):
        hand = facts.section(key)
        return Hand(hand.text("hand"), hand.optional_text("item")) if isinstance(value, dict) else None
    if key in ("ladder", "riding"):
        return facts.text(key) if value else None
    if key == "permissions":
        return facts.texts(key)
    return facts.number(key) if type(value) in (int, float) else value


def plain_data(value: Any) -> Any:
    """A fresh copy, of dicts, lists and scalars alone."""
    if isinstance(value, Hand):
        return value._asdict()
    if isinstance(value, Mapping):
        return {key: plain_data(item) for key, item in value.items()}
    return [plain_data(item) for item in value] if isinstance(value, list | tuple) else value


def plain_number(number: float) -> float:
    """300 rather than 300.0, and nothing rounded away."""
    return int(number) if number % 1 == 0 else number
