"""Scenarios as the plain data of simulate scripts, and such data as a document to read."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import yaml

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import DEFAULT_REACTION_MS, Entrant, Floor, Scenario
from chronos_cli.pack.records.script_values import plain_data, plain_number
from chronos_cli.pack.records.viewers import DetailLevel
from chronos_cli.source.tree import Document
from chronos_cli.source.yaml.reader import read_yaml

_NAMES = ("controller", "client", "form", "profession", "model", "root_bone")
_OF_A_FIGHTER = ("controller", "form", "profession", "vars", "latency", "bot", "reaction")


class _QuotingDumper(yaml.SafeDumper):
    """Scripts are read as the server reads YAML, which takes other bare words for numbers than PyYAML does."""


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    """A word of letters is never a number, and PyYAML quotes those that mean true, false or null."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if text.replace("_", "").isalpha() else '"')


_QuotingDumper.add_representer(str, _text)


def script_of(scenario: Scenario) -> dict[str, Any]:
    """Without `pack`, and without the settings that are at their defaults."""
    settings = {
        "seed": scenario.seed,
        "arena": scenario.arena is not None and (dict(scenario.arena) or True),
        "player": _facts(scenario.facts),
        "vars": plain_data(scenario.variables),
        "targets": [_target(target, scenario) for target in scenario.targets],
        "clips": dict(scenario.clips),
        "bones": [bone.text for bone in scenario.bones],
        "joints": [bone.text for bone in scenario.joints],
        "latency": {key: ms for key, ms in scenario.latency._asdict().items() if ms},
        "handlers": {name: given.answer for name, given in scenario.handlers.items()},
        "bot": scenario.bot,
        "ground": scenario.ground != Floor() and _ground(scenario.ground),
        "viewers": [viewer._asdict() for viewer in scenario.viewers],
        "lod": [_detail_level(level) for level in scenario.lod],
    }
    reacts_its_own_way = scenario.bot and scenario.reaction != DEFAULT_REACTION_MS
    return {
        **{key: name.text for key in _NAMES if (name := getattr(scenario, key))},
        **{key: value for key, value in settings.items() if value},
        **({"reaction": plain_number(scenario.reaction)} if reacts_its_own_way else {}),
        "until": plain_number(scenario.until),
        "timeline": [timed.to_data() for timed in scenario.steps],
    }


def script_expecting(scenario: Scenario, expects: Iterable[tuple[float, Mapping[str, Any]]]) -> dict[str, Any]:
    """Its script, with an `expect` step for each time in ms and the part of a frame that is wanted then."""
    script = script_of(scenario)
    script["timeline"] += [{"at": ms, "expect": dict(wanted)} for ms, wanted in expects]
    script["timeline"].sort(key=lambda entry: entry["at"])
    return script


def yaml_of(script: Mapping[str, Any]) -> str:
    """For people to read: a line for each setting and for each step, with Chinese as it is."""
    head = "".join(f"{_line(key)}: {_line(value)}\n" for key, value in script.items() if key != "timeline")
    steps = "".join(f"  - {_line(entry)}\n" for entry in script["timeline"])
    return f"{head}timeline:\n{steps}" if steps else f"{head}timeline: []\n"


def document_of(script: Mapping[str, Any], file: str) -> Document:
    """`file` is the name that messages give it."""
    try:
        text = _dumped(script)
    except (yaml.YAMLError, RecursionError):
        message = msg("a script can hold only text, numbers, true, false, lists and mappings")
        raise ChronosError(message, Span.of_file(file)) from None
    return read_yaml(text.encode(), file, keep_nulls=True, for_server=False)


def _line(value: object) -> str:
    return _dumped([value], default_flow_style=True, allow_unicode=True, width=math.inf).strip()[1:-1]


def _dumped(value: object, **layout: Any) -> str:
    text: str = yaml.dump(plain_data(value), Dumper=_QuotingDumper, sort_keys=False, **layout)
    return text


def _target(target: Target, scenario: Scenario) -> dict[str, Any]:
    angle = {"angle": plain_number(target.angle)} if target.angle else {}
    has_own_health = target.name in scenario.fighters or scenario.entrants.get(target.name, Entrant()).mob
    return {
        "name": target.name,
        "distance": plain_number(target.distance),
        **angle,
        **({} if has_own_health else {"health": plain_number(target.health)}),
        **_in_arena(target.name, scenario),
    }


def _ground(floor: Floor) -> dict[str, Any]:
    heights = {foot.text: height for foot, height in floor.heights.items()}
    return {"slope": floor.slope, "towards": floor.towards, "heights": heights}


def _detail_level(level: DetailLevel) -> dict[str, Any]:
    written = {"within": level.within, "depth": level.depth, "every": level.every}
    return {key: value for key, value in written.items() if value not in (None, math.inf)}


def _facts(facts: Facts) -> dict[str, Any]:
    return {fact: plain_data(value) for fact, value in facts._asdict().items() if value != getattr(Facts(), fact)}


def _in_arena(name: str, scenario: Scenario) -> dict[str, Any]:
    entrant = scenario.entrants[name]._asdict() if name in scenario.entrants else {}
    data = {key: plain_data(value) for key, value in entrant.items() if value is not None and value is not False}
    if mob := entrant.get("mob"):
        data["mob"] = mob.text
    if fighter := scenario.fighters.get(name):
        data |= {key: value for key, value in script_of(fighter).items() if key in _OF_A_FIGHTER}
        data["player"] = _facts(fighter.facts) | {
            "health": fighter.facts.health,
            "max_health": fighter.facts.max_health,
        }
    return data
