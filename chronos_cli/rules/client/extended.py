"""Parameters, masks and mixers: the extended dialect."""

from collections.abc import Collection, Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import SubController
from chronos_cli.pack.records.playback import Mixer
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.client.machine import all_subs
from chronos_cli.rules.client.reach import unreachable_client_state
from chronos_cli.rules.client.rig import bad_rig, bone_findings, mistyped_parameters, worn_rig_findings
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.client_use import worn_models
from chronos_cli.semantics.meaning import Meaning


def _mixers(sub: SubController) -> Iterator[Mixer]:
    return (mixer for state in sub.states.values() if state.mixer for mixer in state.mixer.with_nested())


@rule("extended-key", Severity.WARNING, msg("the key has no effect, on the server or in the simulator"))
def extended_key(pack: Pack) -> list[Finding]:
    """A key of the extended dialect is used in a pack for the plugin.

    Mixers, sequences, fades, layers, groups, parameters, transitions, curves, the rig, warping and matching are for
    prototyping, and for packs aimed at another engine. The plugin reads none of them.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, fade: {length: 3}}
    Good:
        --- chronos.toml
        dialect = "extended"
    """
    return []  # Found in loading: see `Pack.faults`.


@semantic_rule("unknown-parameter", Severity.ERROR, msg("it never has a value, so what depends on it never changes"))
def unknown_parameter(meaning: Meaning) -> Iterator[Finding]:
    """A name is neither a parameter of the client nor a fact about the player.

    Mixers, `when` and the rig read both. Parameters are declared under `parameters` in any sub-controller, and the
    `param` step of a simulate script sets them. A point needs a `vector` or a bone, and a curve needs a `float`.

    Bad:
        --- chronos.toml
        dialect = "extended"
        --- client/hero.yml
        main:
          initial_state: ground
          states: {ground: {animation: stand}, air: {animation: fall}}
          transitions: [{from: ground, to: air, when: leap}]
    Good:
        --- client/hero.yml
        main:
          initial_state: ground
          parameters: {leap: {type: trigger}}
          states: {ground: {animation: stand}, air: {animation: fall}}
          transitions: [{from: ground, to: air, when: leap}]
    """
    reported = set()
    for use in meaning.names.unknown(Kind.PARAMETER) if meaning.pack.config.extended else ():
        # One `when` may read a name several times.
        place = id(use.source) if use.key == "when" else id(use), use.name
        if place not in reported:
            reported.add(place)
            yield no_such_parameter(use.written, meaning.names.candidates(use))
    for client in meaning.pack.clients.values() if meaning.pack.config.extended else ():
        yield from mistyped_parameters(client)
    yield from worn_rig_findings(meaning.pack, "unknown-parameter")


def no_such_parameter(name: Name, known: Collection[str]) -> Finding:
    return Finding(
        name.span,
        msg('there is no parameter "{name}"', name=name.text),
        msg('correct the name, or declare it under "parameters" in the client file'),
        suggest(name.text, known),
    )


@rule("unknown-bone", Severity.ERROR, msg("the bone that you meant is not included"))
def unknown_bone(pack: Pack) -> Iterator[Finding]:
    """A mask, a rig, a match or a simulate script names a bone that the model lacks.

    Bones are checked only where the whole skeleton is known: in a `.bbmodel`, or with a `.geo.json` beside the clips.

    Bad:
        --- chronos.toml
        dialect = "extended"
        --- models/knight.bbmodel
        {"meta": {"format_version": "4.10"}, "outliner": [{"name": "body", "uuid": "1", "children": []}],
         "animations": [{"name": "stand", "loop": "loop"}]}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        --- client/hero.yml
        main: {initial_state: idle, layer: {mask: [Body]}, states: {idle: {animation: stand}}}
    Good:
        --- client/hero.yml
        main: {initial_state: idle, layer: {mask: [body]}, states: {idle: {animation: stand}}}
    """
    for client, worn in worn_models(pack):
        for sub in client.subs.values():
            for bone in sub.layer.mask or ():
                for model, *_ in worn:
                    yield from bone_findings(model, bone)
    yield from worn_rig_findings(pack, "unknown-bone")


@rule("bad-mixer", Severity.ERROR, msg("the mixer cannot blend between its children"))
def bad_mixer(pack: Pack) -> Iterator[Finding]:
    """A mixer has fewer than two children, or two at the same position.

    A mixer weighs its children by how near the parameter is to each one's `at`, so no two may share it.

    Bad:
        --- chronos.toml
        dialect = "extended"
        --- client/hero.yml
        main:
          initial_state: move
          states:
            move:
              mixer: {type: linear, parameter: speed, children: [{animation: stand, at: 0}, {animation: run, at: 0}]}
    Good:
        --- client/hero.yml
        main:
          initial_state: move
          states:
            move:
              mixer: {type: linear, parameter: speed, children: [{animation: stand, at: 0}, {animation: run, at: 1}]}
    """
    for sub in all_subs(pack):
        for mixer in _mixers(sub):
            if mixer.source.has("children") and len(mixer.source.value("children")) < 2:
                mend = msg('add another child, or write "animation" in place of the mixer')
                yield Finding(mixer.source.span, msg("a mixer needs at least two children"), mend)
            elif mixer.type != "manual" and (place := _shared_place(mixer)):
                message = msg("two children of this mixer are both at {place}", place=place)
                yield Finding(mixer.source.span, message, msg('give each child a different "at"'))


def _shared_place(mixer: Mixer) -> tuple[float, ...] | None:
    taken = set()
    for child in mixer.children:
        if child.at and child.at in taken:
            return child.at
        taken.add(child.at)
    return None


RULES = (extended_key, unknown_parameter, unknown_bone, bad_mixer, bad_rig, unreachable_client_state)
