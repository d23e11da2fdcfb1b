"""Cooldowns, groups and settings of a controller."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.family import own_states
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning


@rule("shared-default-cooldown", Severity.WARNING, msg("using either move puts the other on cooldown too"))
def shared_default_cooldown(pack: Pack) -> Iterator[Finding]:
    """Several cooldowns have no group, so they share one timer.

    `cooldown.group` is "-" unless you set it, and "-" is shared like any other group, although earlier releases of
    the plugin kept it private. The state's own `group` has nothing to do with it.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          dash: {controller: main, state_name: act, duration: 600, cooldown: {enable: true, time: 900}}
          smash: {controller: main, state_name: act, duration: 600, cooldown: {enable: true, time: 9000}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          dash: {controller: main, state_name: act, duration: 600, cooldown: {enable: true, time: 900}}
          smash: {controller: main, state_name: act, duration: 600, cooldown: {enable: true, time: 9000, group: big}}
    """
    for controller in pack.controllers.values():
        for first, state in _sharing_default_cooldown(controller):
            message = msg(
                '"{state}" shares the default cooldown group "-" with "{other}"', state=state.id, other=first.id
            )
            mend = msg('add "group: {state}" under "cooldown"; to share on purpose, name the group', state=state.id)
            yield Finding(state.source.key_span("cooldown"), message, mend)


@rule("cooldown-without-time", Severity.WARNING, msg("the move can be used again at once"))
def cooldown_without_time(pack: Pack) -> Iterator[Finding]:
    """A cooldown is switched on, but has no `time`.

    Without one the move starts no cooldown, and players can repeat it as fast as they can press.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            cooldown: {enable: true}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            cooldown: {enable: true, time: 2000}
    """
    for state in own_states(pack):
        cooldown = state.cooldown
        if cooldown and cooldown.time is None and not in_doubt(cooldown.source, "time"):
            mend = msg('add "time", in milliseconds; write "time: 0" if it only waits for the rest of its group')
            yield Finding(cooldown.source.span, msg('this cooldown is switched on, but has no "time"'), mend)


@rule("model-hides-animation", Severity.WARNING, msg("the clips of the animation pack never play"))
def model_hides_animation(pack: Pack) -> Iterator[Finding]:
    """A controller has both a `model` and an `animation` pack.

    The animation pack is for the player's own model, so it is ignored as soon as `model` replaces that.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight, animation: sword_moves}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    """
    for controller in pack.controllers.values():
        if controller.model and controller.animation_pack:
            message = msg(
                'the animation pack "{pack}" is ignored, because "model" is set to "{model}"',
                pack=controller.animation_pack,
                model=controller.model,
            )
            yield Finding(controller.setting.value_span("animation"), message, msg("keep one of them"))


@semantic_rule("unknown-group", Severity.INFO, msg("this entry blocks nothing"))
def unknown_group(meaning: Meaning) -> Iterator[Finding]:
    """`blocked_group` names a `group` that no state has.

    It keeps a move from starting while a state of that group runs. A state's id or a `cooldown.group` does not count as
    a group here.

    This also finds a `%chronos_cooldown_GROUP%` in a MythicMobs file, if no cooldown has that group.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          hurt: {controller: main, state_name: act, duration: 600, group: stunned}
          slash: {controller: main, state_name: act, duration: 600, conditions: {blocked_group: [stuned]}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          hurt: {controller: main, state_name: act, duration: 600, group: stunned}
          slash: {controller: main, state_name: act, duration: 600, conditions: {blocked_group: [stunned]}}
    """
    reported = set()
    for use in meaning.names.unknown(Kind.GROUP):
        if (use.scope, use.name) not in reported:
            reported.add((use.scope, use.name))
            message = msg('no state of this controller has the group "{group}"', group=use.name)
            mend = msg('write "group: {group}" in the states that should block it, or remove it', group=use.name)
            yield Finding(use.span, message, mend, suggest(use.name, meaning.names.candidates(use)))


@rule("version-dependent", Severity.INFO, msg("the pack behaves differently on an earlier release of the plugin"))
def version_dependent(pack: Pack) -> Iterator[Finding]:
    """Earlier releases of the plugin treat this differently.

    Of two steps with the same `at`, only one ran. `force_window: cancel` worked. The cooldown group "-" was private,
    and `goto` could name a root: those two are reported here only if `shared-default-cooldown` and `bad-goto` are
    switched off. The checks and the simulator follow the newest release.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              up: {at: 200, expression: self.bounce()}
              burn: {at: 200, expression: self.setFire(20)}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              both: {at: 200, expression: self.bounce(); self.setFire(20)}
    """
    for state in own_states(pack):
        if len(state.executes) > 1:
            yield from _simultaneous_steps(state)
    cooldowns_too, gotos_too = not pack.config.runs("shared-default-cooldown"), not pack.config.runs("bad-goto")
    for controller in pack.controllers.values():
        for _, state in _sharing_default_cooldown(controller) if cooldowns_too else ():
            message = msg('the cooldown group "-" is shared, but earlier releases kept it private to each state')
            yield Finding(state.source.key_span("cooldown"), message, msg('name a "group" under "cooldown"'))
        for node in controller.nodes():
            if node.source.node.get("force_window") == "cancel":
                message = msg('"force_window: cancel" has no effect, although it did in earlier releases')
                mend = msg('write "force_window: derive", and give the parent state a derive window')
                yield Finding(node.source.value_span("force_window"), message, mend)
            if gotos_too and not (node.derive or node.goto) and node.source.text("goto") == node.root.state:
                message = msg('"goto" cannot name a root, although it could in earlier releases')
                yield Finding(node.source.value_span("goto"), message, msg('write "back: true" instead'))


def _sharing_default_cooldown(controller: Controller) -> Iterator[tuple[State, State]]:
    """The first state in the default group, with each later one that this file holds."""
    sharing = [
        state
        for state in controller.states.values()
        if state.cooldown
        and state.cooldown.group == state.cooldown.source.schema["properties"]["group"]["default"]
        and not in_doubt(state.cooldown.source, "group")
    ]
    if len(sharing) > 1:
        ids = {state.id for state in sharing}
        own = [state for state in controller.own_states.values() if state.id in ids]
        first = next((state for state in sharing if state.owner != controller.id), None) or own.pop(0)
        yield from ((first, state) for state in own)


def _simultaneous_steps(state: State) -> Iterator[Finding]:
    first_at: dict[int, str] = {}
    for step in state.executes:
        if not in_doubt(step.source, "at") and first_at.setdefault(step.at, step.name) != step.name:
            message = msg(
                '"{step}" and "{other}" are both due at {at} ms, and earlier releases ran only one of them',
                step=step.name,
                other=first_at[step.at],
                at=step.at,
            )
            yield Finding(step.source.span, message, msg('join them into one step, or change one "at" by 1 ms'))


RULES = (shared_default_cooldown, cooldown_without_time, model_hides_animation, unknown_group, version_dependent)
