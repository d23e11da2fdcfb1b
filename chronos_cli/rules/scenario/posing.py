"""What a simulate script asks of the client's rig, parameters and viewers."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import SetParameters
from chronos_cli.pack.records.viewers import SetViewer
from chronos_cli.rules.client.rig import rig_faults
from chronos_cli.semantics.client_use import worn_models
from chronos_cli.semantics.in_play import clients_in_play


def own_model_faults(scenario: Scenario, pack: Pack) -> Iterator[Fault]:
    """A rig against the script's own `model`. The pack's rules cover the models that its controllers name."""
    model = pack.models.get(scenario.model.text) if scenario.model else None
    if model is None or not pack.config.extended:
        return
    names = [name for timed in scenario.steps for kind, name in timed.step.names() if kind is Kind.CONTROLLER]
    chosen = [name.text for name in (scenario.controller, *names) if name]
    checked = {client.id for client, worn in worn_models(pack) if any(each.model.file == model.file for each in worn)}
    for client in clients_in_play(scenario, pack, chosen) or ():
        if client.id not in checked:
            checked.add(client.id)
            yield from rig_faults(client, model)


def viewer_faults(step: SetViewer, scenario: Scenario) -> Iterator[Fault]:
    name, known = step.viewer, [viewer.name for viewer in scenario.viewers]
    if name.text and name.text not in known:
        message, mend = msg('there is no viewer "{name}"', name=name.text), msg('list it under "viewers"')
        yield Fault("bad-value", Finding(name.span, message, mend, suggest(name.text, known)))


def parameter_value_faults(step: SetParameters, clients: list[Client]) -> Iterator[Fault]:
    for name, value in step.values.items():
        vectors = {client.has_vector(name.text) for client in clients if name.text in client.parameters}
        if vectors == {True} and not isinstance(value, tuple):
            message = msg('the parameter "{name}" is a vector', name=name.text)
            yield Fault("wrong-type", Finding(name.span, message, msg("write three numbers, such as [0, 1, -2]")))
        elif vectors == {False} and isinstance(value, tuple):
            message = msg('the parameter "{name}" is not a vector', name=name.text)
            yield Fault("wrong-type", Finding(name.span, message, msg("write one value, without brackets")))
