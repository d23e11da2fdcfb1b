"""Scenarios as the plain data of simulate scripts, and such data as a document to read."""

from collections.abc import Mapping
from typing import Any

import yaml

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script_values import plain_data, plain_number
from chronos_cli.source.tree import Document
from chronos_cli.source.yaml.reader import read_yaml

_NAMES = ("controller", "client", "form", "profession", "model", "root_bone")


class _QuotingDumper(yaml.SafeDumper):
    """Scripts are read as the server reads YAML, which takes other bare words for numbers than PyYAML does."""


_QuotingDumper.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"'))


def script_of(scenario: Scenario) -> dict[str, Any]:
    """Without `pack`, and without the settings that are at their defaults."""
    facts = {fact: value for fact, value in scenario.facts._asdict().items() if value != getattr(Facts(), fact)}
    settings = {
        "seed": scenario.seed,
        "player": plain_data(facts),
        "vars": plain_data(scenario.variables),
        "targets": [_target(target) for target in scenario.targets],
        "clips": dict(scenario.clips),
        "bones": [bone.text for bone in scenario.bones],
        "joints": [bone.text for bone in scenario.joints],
        "latency": {key: ms for key, ms in scenario.latency._asdict().items() if ms},
    }
    return {
        **{key: name.text for key in _NAMES if (name := getattr(scenario, key))},
        **{key: value for key, value in settings.items() if value},
        "until": plain_number(scenario.until),
        "timeline": [timed.to_data() for timed in scenario.steps],
    }


def document_of(script: Mapping[str, Any], file: str) -> Document:
    """`file` is the name that messages give it."""
    try:
        text = yaml.dump(plain_data(script), Dumper=_QuotingDumper, sort_keys=False)
    except (yaml.YAMLError, RecursionError):
        message = msg("a script can hold only text, numbers, true, false, lists and mappings")
        raise ChronosError(message, Span.of_file(file)) from None
    return read_yaml(text.encode(), file, keep_nulls=True, for_server=False)


def _target(target: Target) -> dict[str, Any]:
    angle = {"angle": plain_number(target.angle)} if target.angle else {}
    return {
        "name": target.name,
        "distance": plain_number(target.distance),
        **angle,
        "health": plain_number(target.health),
    }
