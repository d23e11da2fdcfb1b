"""Gathers forms, weapons, skills and charms by id, and gives a move with no duration that of its clip."""

from collections.abc import Callable, Mapping
from typing import Any

from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.forms import ID_KEYS, Form, Forms, clip_duration
from chronos_cli.pack.records.models import Models
from chronos_cli.pack.records.weapon import Weapon
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section

# The ms that a client state's clip takes, if a model gives it.
ClipLength = Callable[[Name | None], float | None]


def forms_model_id(setup: Section, controllers: Registry[Controller], models: Models) -> str:
    """The one that `forms.yml` names, else that of a controller with the same client, else the pack's only one."""
    client_id = setup.optional_text("client_controller_id")
    wearers = (controller for controller in controllers.values() if client_id and controller.client_id == client_id)
    named = setup.text("model") or next((wearer.model_id for wearer in wearers if wearer.model_id), "")
    if (
        named
        or setup.is_broken("model")
        or any(each.model_id for each in controllers.values())
        or not controllers.whole
    ):
        return named
    # One file may be found under two ids.
    return min(models.files, key=len) if len(set(models.files.values())) == 1 else ""


def link_forms(
    setup: Forms, files: Mapping[str, Registry[Any]], clients: Registry[Client], models: Models, model_id: str
) -> Forms:
    """`files` has the records under each folder of `ID_KEYS`, by file."""
    client = clients.get(setup.client_id or "")
    sub = client.subs.get(setup.sub_controller or "") if client else None
    clips = models[model_id].clips if model_id in models else {}
    repeated: list[tuple[Name, Name]] = []

    def clip_length(state: Name | None) -> float | None:
        return state and clip_duration(sub, state.text, lambda clip: clips[clip].length if clip in clips else None)

    def by_id(folder: str, linked: Callable[[Any], Any] = lambda record: record) -> Registry[Any]:
        records: Registry[Any] = Registry(files[folder].hides_nothing)
        firsts: dict[str, Name] = {}
        for record in files[folder].values():
            name = record.source.name(ID_KEYS[folder])
            if name is None:
                records.complete = False
            elif name.text in firsts:
                repeated.append((name, firsts[name.text]))
            else:
                firsts[name.text], records[name.text] = name, linked(record)
        return records

    return setup._replace(
        model_id=model_id,
        forms=by_id("forms", lambda form: _timed_form(form, clip_length)),
        weapons=by_id("weapons", lambda weapon: _timed_weapon(weapon, clip_length)),
        skills=by_id("skills"),
        charms=by_id("charms"),
        repeated=tuple(repeated),
    )


def _timed_form(form: Form, clip_length: ClipLength) -> Form:
    if form.switch_duration is not None:
        return form
    return form._replace(switch_duration=clip_length(form.switch_animation))


def _timed_weapon(weapon: Weapon, clip_length: ClipLength) -> Weapon:
    untimed = [attack for attack in weapon.attacks.values() if attack.duration is None]
    timed = {attack.type: attack._replace(duration=clip_length(attack.animation)) for attack in untimed}
    return weapon._replace(attacks={**weapon.attacks, **timed})
