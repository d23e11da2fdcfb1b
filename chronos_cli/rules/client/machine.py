"""Mistakes inside one client file."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import ANY_STATE, ClientState, Group, SubController
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Occurrence, Within


def all_subs(pack: Pack) -> Iterator[SubController]:
    return (sub for client in pack.clients.values() for sub in client.subs.values())


def all_states(pack: Pack) -> Iterator[ClientState]:
    return (state for sub in all_subs(pack) for state in sub.states.values())


def _no_such_state(meaning: Meaning, use: Occurrence) -> Finding:
    message = msg('the sub-controller "{sub}" has no state "{name}"', sub=use.scope.inner, name=use.name)
    mend = msg('name one of the states under "{sub}", or add this one there', sub=use.scope.inner)
    return Finding(use.span, message, mend, suggest(use.name, meaning.names.candidates(use)))


@semantic_rule("unknown-initial-state", Severity.ERROR, msg("the model has no pose to start in or to return to"))
def unknown_initial_state(meaning: Meaning) -> Iterator[Finding]:
    """`initial_state` is not a state of its sub-controller.

    A sub-controller starts in this state, and returns to it when nothing else applies. In the extended dialect, a
    group's `initial_state` must be inside that group.

    Bad:
        --- client/hero.yml
        main:
          initial_state: Idle
          states:
            idle: {animation: stand}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand}
    """
    names = meaning.names
    for use in names.references(Kind.CLIENT_STATE):
        if use.key != "initial_state":
            continue
        missing = names.lacks(use.kind, use.scope, use.name)
        if not isinstance(use.holder, Group):
            yield from [_no_such_state(meaning, use)] if missing else ()
            continue
        sub, inside = meaning.pack.clients[use.scope.owner].subs[use.scope.inner or ""], names.candidates(use)
        outside = names.resolve(use) and use.name not in inside
        if (missing or outside) and all(name.text != use.name for name in sub.repeated):
            yield Finding(
                use.span,
                msg('the group "{group}" holds no state "{name}"', group=use.holder.name, name=use.name),
                msg("name one of the states inside the group"),
                suggest(use.name, inside),
            )


@rule("empty-animation", Severity.ERROR, msg("there is no clip to play, so the player's model does not animate"))
def empty_animation(pack: Pack) -> Iterator[Finding]:
    """A state, or an entry of `in` or `to`, names no clip.

    A state that should move nothing needs a clip without keyframes, commonly called `empty`. Newer clients accept a
    state with no clip: say so with `client_release = "current"` in `chronos.toml`.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {speed: 1.2}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, speed: 1.2}
    """
    # In the plugin's dialect the others have no effect, so they do not make up for a clip.
    playable = ("animation", "mixer", "sequence", "match", "states") if pack.config.extended else ("animation",)
    for state in all_states(pack):
        if state.animation.strip() and not state.in_clips and not state.to_clips:
            continue
        source = state.source
        own = source.value_span("animation") if source.has("animation") else source.span
        plays = state.animation.strip() or state.mixer or state.sequence or state.source.has("match")
        if not plays and not pack.config.current_client and not any(map(source.is_broken, playable)):
            mend = msg(
                'name a clip in "animation"; if your client release allows none, '
                'set client_release = "current" in chronos.toml'
            )
            yield Finding(own, msg('the state "{name}" has no clip', name=state.name), mend)
        for clip in state.clip_names():
            if not clip.text.strip() and clip.span != own:
                yield Finding(clip.span, msg("this clip name is empty"), msg("name a clip, or remove the entry"))


@rule("exclusive-outside-main", Severity.ERROR, msg("the other sub-controllers are not silenced as intended"))
def exclusive_outside_main(pack: Pack) -> Iterator[Finding]:
    """An exclusive state is outside the main sub-controller.

    An exclusive state silences every other sub-controller. The main one is the first in the file, whatever its name.
    Newer clients allow `exclusive` anywhere: say so with `client_release = "current"` in `chronos.toml`.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        arms:
          initial_state: empty
          states:
            eat_right: {animation: eat, exclusive: true}
            empty: {animation: empty}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            eat_right: {animation: eat, exclusive: true}
            idle: {animation: stand}
    """
    if pack.config.current_client:
        return
    for client in pack.clients.values():
        for sub in client.secondary:
            for state in sub.states.values():
                if state.exclusive:
                    yield Finding(
                        state.source.value_span("exclusive"),
                        msg(
                            '"{name}" is exclusive, but "{sub}" is not the first sub-controller',
                            name=state.name,
                            sub=sub.name,
                        ),
                        msg(
                            'move the state to "{main}", or remove "exclusive"; if your client release allows it, '
                            'set client_release = "current" in chronos.toml',
                            main=next(iter(client.source.node)),
                        ),
                    )


@semantic_rule("unknown-transition-state", Severity.ERROR, msg("this transition never plays"))
def unknown_transition_state(meaning: Meaning) -> Iterator[Finding]:
    """A transition names a state that its sub-controller lacks.

    Each key of `in` and `to` is a state of the same sub-controller, or `"*"` for any. In the extended dialect the same
    goes for `from` and `to` under `transitions`, where only `from` may be `"*"`.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            run: {animation: run, to: {idel: skid}}
            idle: {animation: stand}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            run: {animation: run, to: {idle: skid}}
            idle: {animation: stand}
    """
    for use in meaning.names.unknown(Kind.CLIENT_STATE, Within.CLIENT):
        if use.key != "initial_state":
            yield _no_such_state(meaning, use)


@rule("ignored-blend", Severity.INFO, msg("the transition clip starts at once, with no blend"))
def ignored_blend(pack: Pack) -> Iterator[Finding]:
    """An `inTick` or `outTick` is always cancelled by a `"*"` clip.

    There is no blend when a transition clip plays, and one under `"*"` plays on every change. Newer clients keep the
    blend, so nothing is reported under `client_release = "current"`.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, inTick: 8, in: {"*": settle}}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand, in: {"*": settle}}
    """
    if pack.config.current_client:
        return
    for state in all_states(pack):
        blends = (("inTick", state.in_tick, "in", state.in_clips), ("outTick", state.out_tick, "to", state.to_clips))
        for key, ticks, side, clips in blends:
            if clips.get(ANY_STATE) and ticks > 0 and state.source.has(key):
                yield Finding(
                    state.source.key_span(key),
                    msg('"{key}" has no effect, because the "*" clip under "{side}" always plays', key=key, side=side),
                    msg('remove "{key}", or name specific states in place of "*"', key=key),
                )


RULES = (unknown_initial_state, empty_animation, exclusive_outside_main, unknown_transition_state, ignored_blend)
