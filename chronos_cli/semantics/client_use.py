"""What the rest of a pack does with each client: which of its states are driven, and on which models."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.anim.model import Model
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client, SubController
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.forms import Forms
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.names.index import NameIndex
from chronos_cli.semantics.names.occurrence import FORMS

# A sub-controller and a state of it, as written. None is a name that could not be read.
Reference = tuple[str | None, str | None]


class Driving:
    """Where a reference is broken, every state that it may have meant counts as driven."""

    def __init__(self, pack: Pack, names: NameIndex) -> None:
        self._by_client: dict[str, set[Reference]] = {}
        self._of_no_client: set[Reference] = set() if pack.controllers.whole else {(None, None)}
        for controller in pack.controllers.values():
            self._add(pack, controller.client_id, _references(controller, names))
        if pack.forms:
            self._add(pack, pack.forms.client_id, _form_references(pack.forms, names))

    def _add(self, pack: Pack, client_id: str | None, references: Iterator[Reference]) -> None:
        if client_id is not None and client_id in pack.clients:
            self._by_client.setdefault(client_id, set()).update(references)
        elif client_id not in pack.clients.unreadable:
            self._of_no_client.update(references)

    def is_used(self, client: Client) -> bool:
        return client.id in self._by_client

    def is_named(self, client: Client, sub: str, state: str) -> bool:
        """Whether the state is surely driven."""
        return (sub, state) in self._by_client.get(client.id, ())

    def driven(self, client: Client) -> set[tuple[str, str]]:
        """Each is a sub-controller and a leaf state of it."""
        references = self._by_client.get(client.id, set())
        references = references | {each for each in self._of_no_client if None in each or _fits(client, each)}
        return {meant for reference in references for meant in _meant(client, *reference)}


def _references(controller: Controller, names: NameIndex) -> Iterator[Reference]:
    if not controller.states.whole or in_doubt(controller.source, "state") or in_doubt(controller.setting, "extends"):
        yield None, None
    yield from ((state.sub_controller, None) for state in controller.states.values() if state.client_state is None)
    for use in names.files.running_under(controller, Kind.CLIENT_STATE):
        yield use.scope.inner, use.name


def _form_references(forms: Forms, names: NameIndex) -> Iterator[Reference]:
    if not forms.animations_known():
        yield forms.sub_controller, None
    for use in names.references(Kind.CLIENT_STATE):
        if use.scope == FORMS:
            yield forms.sub_controller, use.name


def _fits(client: Client, reference: Reference) -> bool:
    sub = client.subs.get(reference[0] or "")
    return sub is not None and sub.leaf(reference[1]) is not None


def _meant(client: Client, sub_name: str | None, name: str | None) -> list[tuple[str, str]]:
    named = client.subs.get(sub_name or "")
    if named and (leaf := named.leaf(name)):
        return [(named.name, leaf.name)]
    elsewhere = [(sub.name, leaf.name) for sub in client.subs.values() if (leaf := sub.leaf(name))]
    subs = [named] if named else client.subs.values()
    return elsewhere or [(sub.name, state) for sub in subs for state in possibly_meant(sub, name)]


def possibly_meant(sub: SubController, name: str | None) -> list[str]:
    """The leaf that a name stands for; for a wrong name the closest, or every one if none is close."""
    if name is not None and sub.lacks(name):
        name = suggest(name, [*sub.states, *sub.groups])
    leaf = sub.leaf(name)
    return [leaf.name] if leaf else list(sub.states)


class Wearing(NamedTuple):
    """A model that plays a client's clips, and the first file that pairs them."""

    model: Model
    file: str
    is_animation_pack: bool


def worn_models(pack: Pack) -> Iterator[tuple[Client, list[Wearing]]]:
    """Whole models come before animation packs."""
    pairs = [(each.client_id, each.model_id, each.source, not each.model) for each in pack.controllers.values()]
    if pack.forms:
        forms = pack.forms
        borrowed = not forms.source.text("model") and any(model_id == forms.model_id for _, model_id, _, _ in pairs)
        pairs += [] if borrowed else [(forms.client_id, forms.model_id, forms.source, False)]
    by_client: dict[str, dict[str, Wearing]] = {}
    for client_id, model_id, source, is_animation_pack in sorted(pairs, key=lambda pair: pair[-1]):
        if client_id is not None and client_id in pack.clients and (model := pack.models.get(model_id)):
            wearing = Wearing(model, source.span.file, is_animation_pack)
            by_client.setdefault(client_id, {}).setdefault(model.file, wearing)
    for client_id, worn in by_client.items():
        yield pack.clients[client_id], list(worn.values())
