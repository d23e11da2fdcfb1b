"""A client's rig, warps, matches and curves, against its parameters and a model."""

from collections.abc import Iterator

from chronos_cli.anim.model import Model
from chronos_cli.base.diagnostic import Fault, Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import suggest
from chronos_cli.game.facts import Facts
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.client_use import worn_models
from chronos_cli.semantics.names.tables import lacks_parameter
from chronos_cli.semantics.rigs import broken_chains, named_bones, named_numbers, named_points


@rule("bad-rig", Severity.ERROR, msg("this entry of the rig moves nothing"))
def bad_rig(pack: Pack) -> Iterator[Finding]:
    """An entry of a rig names bones that do not form the limb or chain that it needs.

    The `tip` of `two_bone`, and each of `feet`, needs a parent and a grandparent. The `tip` of `fabrik` and `ccd` must
    be below the `root`. Each bone of `spine` must be below the one before, and the first below the `hips`.

    Bad:
        --- chronos.toml
        dialect = "extended"
        --- models/knight.bbmodel
        {"meta": {"format_version": "4.10"}, "animations": [{"name": "stand", "loop": "loop"}],
         "outliner": [{"name": "arm", "uuid": "1", "children": [{"name": "hand", "uuid": "2", "children": []}]}]}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        --- client/hero.yml
        main:
          initial_state: idle
          states: {idle: {animation: stand}}
          rig: [{type: ccd, root: hand, tip: arm, target: [0, 1, -1]}]
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states: {idle: {animation: stand}}
          rig: [{type: ccd, root: arm, tip: hand, target: [0, 1, -1]}]
    """
    return worn_rig_findings(pack, "bad-rig")


def worn_rig_findings(pack: Pack, rule_name: str) -> Iterator[Finding]:
    for client, worn in worn_models(pack):
        for model, *_ in worn:
            yield from (fault.finding for fault in rig_faults(client, model) if fault.rule == rule_name)


def rig_faults(client: Client, model: Model) -> Iterator[Fault]:
    for sub in client.subs.values() if model.complete else ():
        for bone in named_bones(sub):
            yield from (Fault("unknown-bone", finding) for finding in bone_findings(model, bone))
        for entry in sub.rig:
            yield from (Fault("bad-rig", finding) for finding in broken_chains(entry, model.bones))
        for point in named_points(sub):
            if point.text not in model.bones and not _may_be_vector(client, point.text):
                yield _unknown_point(point, client, model)


def bone_findings(model: Model, bone: Name) -> Iterator[Finding]:
    if model.complete and bone.text not in model.bones:
        yield Finding(
            bone.span,
            msg('{file} has no bone "{name}"', file=model.file, name=bone.text),
            msg("write the name as the outliner in Blockbench shows it"),
            suggest(bone.text, model.bones),
        )


def mistyped_parameters(client: Client) -> Iterator[Finding]:
    """Names that exist, but cannot hold what is wanted of them."""
    types = {name: parameter.type for name, parameter in client.parameters.items()}
    for sub in client.subs.values():
        numbers = list(named_numbers(sub))
        for state in sub.states.values():
            for mixer in state.mixer.with_nested() if state.mixer else ():
                numbers += [*mixer.parameters, *(it.weight for it in mixer.children if isinstance(it.weight, Name))]
            for name, _, _ in state.curves:
                if types.get(name.text, "fact" if name.text in Facts._fields else "") not in ("float", ""):
                    message = msg('there is no float parameter "{name}" for this curve to drive', name=name.text)
                    yield Finding(name.span, message, msg('declare one under "parameters", with "type: float"'))
        for name in numbers:
            if types.get(name.text) == "vector":
                message = msg('"{name}" is a vector, but one number is needed here', name=name.text)
                yield Finding(name.span, message, msg('declare one under "parameters", with "type: float"'))


def _may_be_vector(client: Client, name: str) -> bool:
    parameter = client.parameters.get(name)
    return parameter.type in ("vector", "") if parameter else not lacks_parameter(client, name)


def _unknown_point(point: Name, client: Client, model: Model) -> Fault:
    """It is reported as whichever of the two it is more like."""
    vectors = [name for name, parameter in client.parameters.items() if parameter.type == "vector"]
    meant = None if point.text in client.parameters else suggest(point.text, [*vectors, *model.bones])
    message = msg('"{name}" is neither a vector parameter nor a bone of {file}', name=point.text, file=model.file)
    mend = msg('correct the name, or declare it under "parameters" with "type: vector"')
    return Fault(
        "unknown-bone" if meant in model.bones else "unknown-parameter", Finding(point.span, message, mend, meant)
    )
