"""Scenarios as the plain data of simulate scripts."""

from collections.abc import Mapping
from typing import Any

from chronos_cli.game.facts import Facts, Hand
from chronos_cli.pack.records.scenario import Scenario, Step
from chronos_cli.sim.event import rounded


def script_of(scenario: Scenario) -> dict[str, Any]:
    """Without `pack`."""
    script: dict[str, Any] = {}
    for key, name in (("controller", scenario.controller), ("profession", scenario.profession)):
        if name:
            script[key] = name.text
    if facts := {fact: value for fact, value in scenario.facts._asdict().items() if value != getattr(Facts(), fact)}:
        script["player"] = _facts(facts)
    if scenario.targets:
        script["targets"] = [
            {"name": target.name, "distance": rounded(target.distance), "health": rounded(target.health)}
            for target in scenario.targets
        ]
    return {**script, "until": rounded(scenario.until), "timeline": [_entry(step) for step in scenario.steps]}


def _entry(step: Step) -> dict[str, Any]:
    value = _facts(step.value) if step.kind == "set" else step.value.amount if step.kind == "hurt" else step.value
    repeats = {"every": rounded(step.every), "times": step.times} if step.every else {}
    return {"at": rounded(step.at), step.kind: value, **repeats}


def _facts(facts: Mapping[str, Any]) -> dict[str, Any]:
    return {
        fact: value._asdict() if isinstance(value, Hand) else list(value) if isinstance(value, tuple) else value
        for fact, value in facts.items()
    }
