"""What a simulate script may have in play. None stands for a list that another mistake hides."""

import os
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.controller import SetProfession
from chronos_cli.pack.records.steps.step import Step


def plays_own_pack(scenario: Scenario) -> bool:
    folder = Path(os.path.abspath(scenario.file)).parent  # noqa: PTH100 - resolve() would look at the disk.
    return scenario.pack is None or folder.is_relative_to(os.path.normpath(folder / scenario.pack.text))


def controllers_in_play(scenario: Scenario, pack: Pack, chosen: Iterable[str]) -> list[Controller] | None:
    """`chosen` are those that the script names itself."""
    ids = list(chosen)
    professions = [timed.step.profession for timed in scenario.steps if isinstance(timed.step, SetProfession)]
    for name in [scenario.profession.text, *professions] if scenario.profession else professions:
        profession = pack.professions.get(name)
        if profession is None or not profession.allowed.whole:
            return None
        ids += profession.allowed
    return [pack.controllers[each] for each in ids] if all(each in pack.controllers for each in ids) else None


def controllers_of_fighter(scenario: Scenario, pack: Pack, name: str | None) -> list[Controller] | None:
    """`name` is that of a target, or None for the player."""
    fighter = scenario if name is None else scenario.fighters.get(name)
    if fighter is None:
        return []
    steps = tuple(timed for timed in scenario.steps if fighter_taking(timed.step, scenario) == name)
    named = [fighter.controller, *(it for timed in steps for kind, it in timed.step.names() if kind is Kind.CONTROLLER)]
    return controllers_in_play(fighter._replace(steps=steps), pack, [each.text for each in named if each])


def fighter_taking(step: Step, scenario: Scenario) -> str | None:
    return step.by.text if step.by and step.by.text in scenario.fighters else None


def clients_in_play(scenario: Scenario, pack: Pack, chosen: Iterable[str]) -> list[Client] | None:
    if scenario.client:
        clients = [pack.clients.get(scenario.client.text)]
    elif scenario.form:
        clients = [pack.clients.get(pack.forms.client_id or "") if pack.forms else None]
    elif (controllers := controllers_in_play(scenario, pack, chosen)) is None:
        return None
    else:
        clients = list(map(pack.client_of, controllers))
    return list(filter(None, clients)) if all(clients) else None
