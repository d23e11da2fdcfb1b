"""A pack against its model files."""

from collections.abc import Iterator

from chronos_cli.anim.model import Clip
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import suggest
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client, ClientState, SubController
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.client_use import worn_models

_LENGTH_TOLERANCE = 0.25


def _clips_named(client: Client) -> Iterator[Name]:
    states = (state for sub in client.subs.values() for state in sub.states.values())
    return (clip for state in states for clip in state.clip_names() if clip.text.strip())


def _clips_played(pack: Pack) -> list[Clip]:
    played = {
        (model.file, name.text): model.clips[name.text]
        for client, worn in worn_models(pack)
        for name in _clips_named(client)
        for model, *_ in worn
        if name.text in model.clips
    }
    return list(played.values())


@rule("missing-models-folder", Severity.INFO, msg("clips and bones are not checked against the models in it"))
def missing_models_folder(pack: Pack) -> list[Finding]:
    """A folder that `models` names in `chronos.toml` is not there.

    The path starts at the pack's folder. This is not an error, because models are often kept outside the repository;
    raise it under `[severity]` to require them.

    Bad:
        --- chronos.toml
        models = ["resources"]
        --- resource/model/knight.animation.json
        {"animations": {"stand": {"loop": true}}}
    Good:
        --- chronos.toml
        models = ["resource"]
    """
    return []  # Found in loading: see `Pack.faults`.


@rule("unreadable-model", Severity.ERROR, msg("the model's clips cannot be played or checked"))
def unreadable_model(pack: Pack) -> Iterator[Finding]:
    """A model file that the pack uses cannot be read.

    It is not valid JSON, it is a Blockbench backup and not a normal save, or a clip that a client plays has a malformed
    keyframe.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true,}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    Good:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true}}}
    """
    for clip in _clips_played(pack):
        for track in clip.tracks.values():
            yield from track.faults()


@rule("clip-typo", Severity.INFO, msg("the clip plays, but perhaps not as it was meant to"))
def clip_typo(pack: Pack) -> Iterator[Finding]:
    """A clip that a client plays has a mistake in its Molang, or an easing that does not exist.

    Blockbench shows no error for these. It reads a missing value as 0, and Molang that it cannot read as 0 too. An
    unknown easing is linear. The simulator does the same.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true, "bones": {"arm": {"rotation": ["math.sin(q.anim_time", 0, 0]}}}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    Good:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true, "bones": {"arm": {"rotation": ["math.sin(q.anim_time)", 0, 0]}}}}}
    """
    for clip in _clips_played(pack):
        yield from clip.controls.typos
        for track in clip.tracks.values():
            yield from track.typos()


@rule("unknown-model", Severity.WARNING, msg("unless it is in an encrypted archive, the player does not get it"))
def unknown_model(pack: Pack) -> Iterator[Finding]:
    """No model file has the id that a controller names.

    A model is `<id>.bbmodel` or `<id>.animation.json` in a `models` folder, or in its `model/` or `player_animation/`.
    With no such folder, nothing that needs a model is checked.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knigth}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    """
    if not pack.models.complete:
        return
    for controller in pack.controllers.values():
        if controller.model_id and controller.model_id not in pack.models.files:
            span = controller.setting.value_span("model" if controller.model else "animation")
            yield no_such_model(Name(controller.model_id, span), pack)


def no_such_model(name: Name, pack: Pack) -> Finding:
    return Finding(
        name.span,
        msg('there is no "{name}.bbmodel" or "{name}.animation.json" among the models', name=name.text),
        msg('correct the id, or add the model\'s folder to "models" in chronos.toml'),
        suggest(name.text, pack.models.files),
    )


@rule("unknown-animation", Severity.ERROR, msg("the player's model stands still where this clip should play"))
def unknown_animation(pack: Pack) -> Iterator[Finding]:
    """A client names a clip that the model lacks.

    A client is checked against the model of every controller that uses it. An animation pack can also use the clips of
    the base model, so a missing clip there is only a warning.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: Stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    Good:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
    """
    for client, worn in worn_models(pack):
        for name in _clips_named(client):
            lacking = next((each for each in worn if name.text not in each.model.clips), None)
            if lacking is None:
                continue
            model = lacking.model
            finding = Finding(
                name.span,
                msg(
                    '{file}, which {user} uses, has no clip "{name}"',
                    file=model.file,
                    user=lacking.file,
                    name=name.text,
                ),
                msg("correct the name, or add the clip in Blockbench"),
                suggest(name.text, model.clips),
            )
            effect = msg("unless the player's base model has this clip, nothing plays")
            yield finding._replace(severity=Severity.WARNING, effect=effect) if lacking.is_animation_pack else finding


@rule("default-not-empty", Severity.ERROR, msg("those bones are always pulled away from what the main one plays"))
def default_not_empty(pack: Pack) -> Iterator[Finding]:
    """A later sub-controller starts with a clip that moves bones.

    Its `initial_state` plays whenever it has nothing to do, and shares every bone that it has keyframes for with the
    main sub-controller. Even a constant keyframe counts. A reserved state is not reported, and neither is a layer with
    its own mask or blend.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true, "bones": {"arm": {"rotation": [0, 0, 5]}}}, "empty": {}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        arms: {initial_state: rest, states: {rest: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    Good:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        arms: {initial_state: rest, states: {rest: {animation: empty}}}
    """
    for client, worn in worn_models(pack):
        for sub in client.secondary:
            state = _custom_rest(sub)
            if state is None:
                continue
            for model, *_ in worn:
                clip = model.clips.get(state.animation)
                if clip and clip.bones:
                    yield Finding(
                        state.source.value_span("animation"),
                        msg(
                            'when idle, "{sub}" plays the clip "{clip}", which moves bones such as "{bone}"',
                            sub=sub.name,
                            clip=clip.name,
                            bone=next(iter(clip.bones)),
                        ),
                        msg("give this state a clip that has no keyframes"),
                    )


def _custom_rest(sub: SubController) -> ClientState | None:
    state = sub.leaf(sub.initial_state)
    layered = sub.layer.blend != "mix" or sub.layer.mask is not None
    # `idle` always holds, so beside it the sub-controller never rests in its initial state.
    never_rests = "idle" in sub.states and not sub.follows_transitions
    return None if state is None or state.name in RESERVED or layered or never_rests else state


@rule("pose-does-not-loop", Severity.WARNING, msg("the model plays it once, then freezes on its last frame"))
def pose_does_not_loop(pack: Pack) -> Iterator[Finding]:
    """`idle`, `walk`, `run`, `sneak_walk` or `swim` plays a clip that stops.

    These states last for as long as the player keeps doing the same thing, so their clips have to loop.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"animation_length": 1, "bones": {"arm": {"rotation": [0, 0, 5]}}}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    Good:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true, "animation_length": 1, "bones": {"arm": {"rotation": [0, 0, 5]}}}}}
    """
    for client, worn in worn_models(pack):
        secondary = {sub.name for sub in client.secondary}
        for sub in client.subs.values():
            for state, owner in _lasting_clips(sub):
                for model, *_ in worn:
                    clip = model.clips.get(owner.text("animation"))
                    # A later sub-controller plays an empty clip in order to step aside.
                    if clip and not clip.loops and (clip.bones or sub.name not in secondary):
                        yield Finding(
                            owner.value_span("animation"),
                            msg(
                                '"{state}" plays "{clip}", which does not loop in {file}',
                                state=state,
                                clip=clip.name,
                                file=model.file,
                            ),
                            msg('set the clip\'s loop mode to "Loop" in Blockbench, or choose another clip'),
                        )


def _lasting_clips(sub: SubController) -> Iterator[tuple[str, Section]]:
    """Each state that goes on for long, with each section whose `animation` it ends up playing."""
    if sub.follows_transitions:
        return
    for name, state in sub.states.items():
        if name in RESERVED and RESERVED[name].loops:
            owners = [state.source, *(clip.source for clip in state.sequence[-1:])]
            if state.mixer:
                owners += [child.source for mixer in state.mixer.with_nested() for child in mixer.children]
            yield from ((name, owner) for owner in owners if owner.has("animation"))


@rule("clip-length-mismatch", Severity.INFO, msg("the move and its animation do not end together"))
def clip_length_mismatch(pack: Pack) -> Iterator[Finding]:
    """A state's `duration` differs from its clip's length by more than 25%.

    A shorter state cuts the clip off, and a longer one leaves the model frozen. The clip is measured at its client
    state's `speed`; the controller state's own `speed` changes both equally. Looping clips, clips with an
    `anim_time_update` and charging states are not checked.

    Bad:
        --- models/knight.animation.json
        {"animations": {"stand": {"loop": true}, "slash": {"animation_length": 0.75}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {slash: {animation: slash}, idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          cut: {controller: main, state_name: slash, duration: 300}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          cut: {controller: main, state_name: slash, duration: 750}
    """
    for controller in pack.controllers.values():
        client, model = pack.client_of(controller), pack.models.get(controller.model_id)
        if not client or not model:
            continue
        for state in controller.states.values():
            sub, duration = client.subs.get(state.sub_controller or ""), state.constant_duration
            shown = sub.leaf(state.client_state) if sub else None
            clip = model.clips.get(shown.animation) if shown else None
            if not shown or not clip or clip.loops or not clip.length or not duration or state.charge:
                continue
            if clip.controls.time_update:
                continue
            length = round(clip.length * 1000 / shown.speed, 6)
            if abs(duration - length) > length * _LENGTH_TOLERANCE:
                yield Finding(
                    state.source.value_span("duration"),
                    msg(
                        '"{state}" lasts {duration} ms, but its clip "{clip}" plays for {length} ms',
                        state=state.id,
                        duration=duration,
                        clip=clip.name,
                        length=round(length, 0),
                    ),
                    msg('bring "duration" closer to that, or change the client state\'s "speed"'),
                )


RULES = (
    missing_models_folder,
    unreadable_model,
    clip_typo,
    unknown_model,
    unknown_animation,
    default_not_empty,
    pose_does_not_loop,
    clip_length_mismatch,
)
