"""Scenarios as the plain data of simulate scripts."""

from typing import Any

from chronos_cli.base.rounding import rounded
from chronos_cli.game.facts import Facts
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script_values import plain_data


def script_of(scenario: Scenario) -> dict[str, Any]:
    """Without `pack`."""
    script: dict[str, Any] = {}
    for key, name in (("controller", scenario.controller), ("profession", scenario.profession)):
        if name:
            script[key] = name.text
    if facts := {fact: value for fact, value in scenario.facts._asdict().items() if value != getattr(Facts(), fact)}:
        script["player"] = plain_data(facts)
    if scenario.targets:
        script["targets"] = [
            {"name": target.name, "distance": rounded(target.distance), "health": rounded(target.health)}
            for target in scenario.targets
        ]
    return {**script, "until": rounded(scenario.until), "timeline": [step.to_data() for step in scenario.steps]}
