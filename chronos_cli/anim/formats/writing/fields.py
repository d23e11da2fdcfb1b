"""What both file formats spell alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from chronos_cli.anim.editing.draft import Formula, Value, Values
from chronos_cli.anim.formats.json_file import as_number
from chronos_cli.anim.vectors import REST

MOLANG_SETTINGS = ("anim_time_update", "blend_weight", "start_delay", "loop_delay")


def read_values(parts: Sequence[Any], channel: str) -> Values:
    return tuple(REST[channel][0] if part is None else _value(part) for part in parts)


def _value(written: Any) -> Value:
    number = as_number(str(written))
    return Formula(written) if number is None else number


def json_number(number: float) -> float:
    number = round(number, 12)
    return int(number) if number % 1 == 0 else number


def easing_of(keyframe: Mapping[str, Any]) -> dict[str, Any]:
    return {name: keyframe[name] for name in ("easing", "easingArgs") if keyframe.get(name) is not None}


def settings_of(animation: Mapping[str, Any], override: str) -> dict[str, Any]:
    """`override` is the format's name for that setting."""
    settings = {name: animation[name] for name in MOLANG_SETTINGS if animation.get(name) not in (None, "")}
    return {**settings, "override": True} if animation.get(override) else settings
