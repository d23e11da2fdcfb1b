"""Runs the checks on each client with each model that plays it."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.analysis.clips.checks.blends import blend_faults
from chronos_cli.analysis.clips.checks.changes import changes_of
from chronos_cli.analysis.clips.checks.figure import Mannequin
from chronos_cli.analysis.clips.checks.rehearsal import Stage
from chronos_cli.analysis.clips.checks.seams import open_seams
from chronos_cli.analysis.clips.checks.swings import hits_off_swing
from chronos_cli.anim.model import Model
from chronos_cli.base.diagnostic import Diagnostic, Fault
from chronos_cli.base.message import Message, msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.rules.client.posed import hit_off_swing, loop_seam
from chronos_cli.rules.engine.check import check_explored
from chronos_cli.semantics.client_use import worn_models


class Checked(NamedTuple):
    diagnostics: list[Diagnostic]
    notices: list[Message]


def check_clips(pack: Pack, controller_id: str | None = None) -> Checked:
    notices: list[Message] = []
    figures: dict[str, Mannequin] = {}
    found: dict[object, Diagnostic] = {}
    for controller, client, model in _subjects(pack, controller_id, notices):
        if model.file not in figures:
            figures[model.file] = Mannequin(model)
            if not model.complete:
                message = msg(
                    "{file} does not say where its bones are, so only long-way-round is checked; "
                    "put the .geo.json beside it",
                    file=model.file,
                )
                notices.append(message)
        for fault in _faults(pack, controller, client, figures[model.file]) if model.bones else ():
            if diagnostic := check_explored(pack, fault):
                found.setdefault((diagnostic.rule, diagnostic.span), diagnostic)
    if not figures and not notices:
        notices.append(msg("no client of this pack has a model, so there is nothing to check"))
    return Checked(sorted(found.values(), key=Diagnostic.order), notices)


def _subjects(
    pack: Pack, controller_id: str | None, notices: list[Message]
) -> Iterator[tuple[Controller | None, Client, Model]]:
    """A client that only forms or scripts use comes without a controller."""
    seen, bare = set(), []
    for controller in pack.controllers.values():
        if controller_id in (None, controller.id) and (client := pack.client_of(controller)):
            if model := pack.models.get(controller.model_id):
                seen.add((client.id, model.file))
                yield controller, client, model
            else:
                bare.append(controller.id)
    if bare:
        notices.append(msg("these controllers have no model file, so they are not checked: {names}", names=bare))
    pairs = [(client, wearing.model) for client, worn in worn_models(pack) for wearing in worn]
    for scenario in pack.scenarios:
        if scenario.client and scenario.model and (model := pack.models.get(scenario.model.text)):
            pairs += [(client, model) for client in [pack.clients.get(scenario.client.text)] if client]
    for client, model in pairs if controller_id is None else ():
        if (client.id, model.file) not in seen:
            seen.add((client.id, model.file))
            yield None, client, model


def _faults(pack: Pack, controller: Controller | None, client: Client, figure: Mannequin) -> Iterator[Fault]:
    if figure.model.complete:
        yield from (Fault(loop_seam.name, finding) for finding in open_seams(client, figure))
        hits = hits_off_swing(controller, client, figure, pack.config.current_client) if controller else ()
        yield from (Fault(hit_off_swing.name, finding) for finding in hits)
    for sub in client.subs.values():
        yield from blend_faults(
            Stage(pack, client, sub, figure.model), changes_of(sub, controller, figure.model), figure
        )
