"""The names in a simulate script, against the pack that it plays."""

from collections.abc import Iterator, Sequence

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.scenario import ALL_BONES, Scenario
from chronos_cli.pack.records.steps.general import SetParameters
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.records.viewers import SetViewer
from chronos_cli.pack.registry import Record
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.client.extended import no_such_parameter
from chronos_cli.rules.client.models import no_such_model
from chronos_cli.rules.client.rig import bone_findings
from chronos_cli.rules.controller.references import no_such_file
from chronos_cli.rules.forms.names import form_step_faults, starting_form_faults
from chronos_cli.rules.scenario.posing import own_model_faults, parameter_value_faults, viewer_faults
from chronos_cli.semantics.in_play import clients_in_play, controllers_in_play
from chronos_cli.semantics.names.tables import lacks_parameter


def opening_faults(scenario: Scenario, pack: Pack) -> Iterator[Fault]:
    """In the keys above the timeline."""
    if scenario.controller and pack.controllers.lacks(scenario.controller.text):
        yield Fault("unknown-controller", no_such_file(scenario.controller, "controllers", pack.controllers, pack))
    if scenario.client and pack.clients.lacks(scenario.client.text):
        yield Fault("unknown-client", no_such_file(scenario.client, "client", pack.clients, pack))
    if (name := scenario.profession) and pack.professions.lacks(name.text):
        yield _no_such_profession(name, pack)
    yield from starting_form_faults(scenario, pack)
    yield from _pose_faults(scenario, pack)
    yield from own_model_faults(scenario, pack)


def _no_such_profession(name: Name, pack: Pack) -> Fault:
    message = msg('there is no profession "{name}"', name=name.text)
    mend = msg('write the "id" of a file under "professions"')
    return Fault("unknown-profession", Finding(name.span, message, mend, suggest(name.text, pack.professions)))


def handler_faults(scenario: Scenario, packs: Sequence[Pack]) -> Iterator[Fault]:
    """An answer for a handler that nothing calls would be ignored without a word."""
    controllers = (
        [controller for pack in packs for controller in pack.controllers.values()] if scenario.handlers else []
    )
    if not all(pack.controllers.whole for pack in packs) or not all(each.states.whole for each in controllers):
        return
    states = [state for controller in controllers for state in controller.states.values()]
    called = sorted({step.handler for state in states for step in state.executes if step.handler})
    for name, _ in scenario.handlers.values():
        if name.text not in called:
            message = msg('no execute calls a handler "{name}"', name=name.text)
            fix = msg('write the "handler" of one of the executes')
            yield Fault("bad-value", Finding(name.span, message, fix, suggest(name.text, called)))


def _pose_faults(scenario: Scenario, pack: Pack) -> Iterator[Fault]:
    posed = [*scenario.bones, *scenario.joints, *filter(None, [scenario.root_bone]), *scenario.ground.heights]
    if scenario.model and scenario.model.text not in pack.models.files:
        if posed or pack.models.complete:
            yield Fault("unknown-model", no_such_model(scenario.model, pack))
        return
    model_ids = _model_ids(scenario, pack) if posed else None
    if model_ids is None:
        return
    found = [model_id for model_id in model_ids if model_id in pack.models.files]
    if not found:
        message = msg("there is no model to take these bones from")
        mend = msg('name one with "model", and put its file in a "models" folder')
        yield Fault("unknown-model", Finding(posed[0].span, message, mend))
    elif all(model_id in pack.models for model_id in found):
        lists = (scenario.bones, scenario.joints)
        every_bone = [names[0] for names in lists if [name.text for name in names] == [ALL_BONES]]
        for bone in (bone for bone in posed if bone not in every_bone):
            misses = [finding for model_id in found for finding in bone_findings(pack.models[model_id], bone)]
            if len(misses) == len(found):
                yield Fault("unknown-bone", misses[0])


def _model_ids(scenario: Scenario, pack: Pack) -> list[str] | None:
    """The models that the script may pose, or None if that is not known."""
    if scenario.model:
        return [scenario.model.text]
    if scenario.form:
        return [pack.forms.model_id] if pack.forms else None
    if scenario.client:
        known = scenario.client.text in pack.clients and pack.controllers.whole
        return [user.model_id for user in pack.users_of(scenario.client.text)] if known else None
    stage = Cast(scenario, [pack])
    stage.chosen += [
        name.text for timed in scenario.steps for kind, name in timed.step.names() if kind is Kind.CONTROLLER
    ]
    return [controller.model_id for controller in stage.controllers()] or None


class Cast:
    """The packs and controllers that may be in play at some point of a timeline. A name is wrong if none has it."""

    def __init__(self, scenario: Scenario, packs: Sequence[Pack]) -> None:
        self._scenario = scenario
        self.packs = packs
        self.chosen = [scenario.controller.text] if scenario.controller else []

    def take(self, step: Step) -> Iterator[Fault]:
        if isinstance(step, SetViewer):
            yield from viewer_faults(step, self._scenario)
        if not self.packs:
            return
        if isinstance(step, SetParameters):
            yield from parameter_value_faults(step, self._clients())
        if step.needs == "form":
            yield from form_step_faults(step, self.packs)
        for kind, name in step.names():
            match kind:
                case Kind.KEY:
                    yield from self._key(name)
                case Kind.STATE:
                    yield from self._state(name)
                case Kind.CONTROLLER:
                    yield from self._choose(name)
                case Kind.PROFESSION if all(pack.professions.lacks(name.text) for pack in self.packs):
                    yield _no_such_profession(name, self.packs[0])
                case Kind.PARAMETER:
                    yield from self._parameters([name])

    def controllers(self) -> list[Controller]:
        return _all_known([controllers_in_play(self._scenario, pack, self.chosen) for pack in self.packs])

    def _choose(self, name: Name) -> Iterator[Fault]:
        if name.text not in self.chosen:
            self.chosen.append(name.text)
        if all(pack.controllers.lacks(name.text) for pack in self.packs):
            yield Fault(
                "unknown-controller", no_such_file(name, "controllers", self.packs[0].controllers, self.packs[0])
            )

    def _key(self, name: Name) -> Iterator[Fault]:
        if all(pack.keybinding.keys.lacks(name.text) for pack in self.packs):
            keys = self.packs[0].keybinding.keys
            bound = next((key for key, physical in keys.items() if physical.text == name.text), None)
            message = msg('keybinding.yml has no key id "{name}"', name=name.text)
            mend = msg('write one of the names under "keys" there, not the key on the keyboard')
            yield Fault("unknown-key-id", Finding(name.span, message, mend, bound or suggest(name.text, keys)))

    def _state(self, name: Name) -> Iterator[Fault]:
        controllers = self.controllers()
        if controllers and all(controller.states.lacks(name.text) for controller in controllers):
            message = msg('no controller in play has a state "{name}"', name=name.text)
            mend = msg('write one of the ids under the controller\'s "state"')
            known = [state for controller in controllers for state in controller.states]
            yield Fault("unknown-state", Finding(name.span, message, mend, suggest(name.text, known)))

    def _clients(self) -> list[Client]:
        return _all_known([clients_in_play(self._scenario, pack, self.chosen) for pack in self.packs])

    def _parameters(self, names: list[Name]) -> Iterator[Fault]:
        clients = self._clients()
        for name in names:
            if not any(pack.config.extended for pack in self.packs):
                mend = msg('set dialect = "extended" in chronos.toml, or remove this step')
                yield Fault("unknown-parameter", no_such_parameter(name, ())._replace(mend=mend))
            elif clients and all(lacks_parameter(client, name.text) for client in clients):
                known = [parameter for client in clients for parameter in client.parameters]
                yield Fault("unknown-parameter", no_such_parameter(name, known))


def _all_known(of_each_pack: list[list[Record] | None]) -> list[Record]:
    """Empty if any of them is not known."""
    return [] if None in of_each_pack else [each for records in of_each_pack for each in records or ()]
