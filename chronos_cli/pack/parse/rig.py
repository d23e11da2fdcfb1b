"""Reads a sub-controller's rig, and a state's curves, warp and match."""

import math
from typing import NamedTuple

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.records.rig import Match, Number, ParameterCurve, Point, RigEntry, Warp
from chronos_cli.pack.schema.section import LARGEST_NUMBER, Name, Section


class _Keys(NamedTuple):
    bones: tuple[str, ...]
    numbers: tuple[str, ...] = ()
    points: tuple[str, ...] = ()
    others: tuple[str, ...] = ()


_CHAIN = _Keys(("root", "tip"), ("tolerance", "iterations", "limit"), ("target",))
_KEYS = {
    "two_bone": _Keys(("tip",), points=("target", "pole")),
    "fabrik": _CHAIN,
    "ccd": _CHAIN,
    "look_at": _Keys(("bone",), ("limit",), ("target",)),
    "feet": _Keys(("feet", "hips")),
    "orientation": _Keys(("hips", "spine"), ("angle",)),
    "stride": _Keys(("feet", "hips"), ("scale",)),
    "wave": _Keys(("bones",), ("amplitude", "speed", "phase"), others=("axis",)),
    "breathe": _Keys(("bone",), ("intensity", "speed")),
    "spring": _Keys(("bones",), ("frequency", "damping")),
}


def read_rig(sub: Section) -> tuple[RigEntry, ...]:
    """An entry that lacks what its type needs already has a diagnostic, and is left out."""
    return tuple(filter(None, map(_entry, sub.sections("rig"))))


def read_warp(state: Section) -> Warp | None:
    if not state.has("warp"):
        return None
    warp = state.section("warp")
    to, start, end = _point(warp, "to"), _number(warp, "start"), _number(warp, "end")
    if not isinstance(start, Name) and not isinstance(end, Name) and start > end:
        finding = Finding(warp.value_span("start"), msg('"start" is after "end"'), msg("swap the two numbers"))
        warp.reject("start", Fault("bad-value", finding))
        return None
    return Warp(to, start, end, warp) if to else None


def read_match(state: Section) -> Match | None:
    if not state.has("match"):
        return None
    match = state.section("match")
    clips, root, velocity = match.names("clips"), match.name("root"), _numbers(match, "velocity")
    if not (clips and root and velocity):
        return None
    weights = tuple(map(match.section("weights").number, ("position", "velocity", "trajectory")))
    return Match(
        clips, root, match.names("bones"), velocity, match.number("every"), match.integer("inTick"), weights, match
    )


def read_curves(state: Section) -> tuple[ParameterCurve, ...]:
    if not state.has("curves"):
        return ()
    curves, found = state.section("curves"), []
    for parameter, curve in curves.entries():
        keys = {at: curve.number(key) for key in curve.written() if (at := _fraction(curve, key)) is not None}
        if keys:
            name, fractions = Name(parameter, curves.key_span(parameter)), tuple(sorted(keys))
            found.append(ParameterCurve(name, fractions, tuple(keys[at] for at in fractions)))
    return tuple(found)


def _fraction(curve: Section, key: str) -> float | None:
    try:
        fraction = float(key)
    except ValueError:
        fraction = math.nan
    if 0 <= fraction <= 1:
        return fraction
    message = msg('"{key}" is not a fraction of the clip', key=key)
    finding = Finding(
        curve.key_span(key), message, msg("write a number from 0 to 1, as in {example}", example="0.25: 1")
    )
    curve.reject(key, Fault("bad-value", finding))
    return None


def _entry(entry: Section) -> RigEntry | None:
    kind = entry.text("type")
    if kind not in _KEYS:
        return None
    keys = _KEYS[kind]
    known = ["type", "weight", "states", *(key for group in keys for key in group)]
    for key in entry.written():
        if key not in known:
            message = msg('a "{type}" entry has no key "{key}"', type=kind, key=key)
            mend = msg("its keys are: {keys}", keys=known)
            entry.reject(key, Fault("unknown-key", Finding(entry.key_span(key), message, mend)))
    demands = next(each["then"] for each in entry.schema["allOf"] if kind in each["if"]["properties"]["type"]["enum"])
    bones = {key: names for key in keys.bones if (names := entry.names(key))}
    numbers = {key: _number(entry, key) for key in ("weight", *keys.numbers) if entry.value(key) is not None}
    # One key can have another default in each type.
    numbers = {key: schema["default"] for key, schema in demands.get("properties", {}).items()} | numbers
    points = {key: point for key in keys.points if (point := _point(entry, key))}
    if not {*bones, *numbers, *points}.issuperset(demands["required"]):
        return None
    states = entry.names("states") if entry.has("states") else None
    return RigEntry(kind, states, bones, numbers, points, entry.text("axis"), entry)


def _number(owner: Section, key: str) -> Number:
    value = owner.value(key)
    return Name(value, owner.value_span(key)) if isinstance(value, str) else owner.number(key)


def _point(owner: Section, key: str) -> Point:
    """Empty if it is not written, or is faulty."""
    value = owner.value(key)
    return Name(value, owner.value_span(key)) if isinstance(value, str) else _numbers(owner, key)


def _numbers(owner: Section, key: str) -> tuple[Number, ...]:
    items, names = owner.value(key) or (), owner.names(key)
    if len(names) < len(items):
        return ()
    if not all(isinstance(item, str) or abs(item) <= LARGEST_NUMBER for item in items):
        owner.reject_number(key)
        return ()
    return tuple(name if isinstance(item, str) else item for item, name in zip(items, names, strict=True))
