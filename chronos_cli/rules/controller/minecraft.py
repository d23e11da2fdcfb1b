"""Moves that Minecraft's own rules of damage and movement undo."""

from collections.abc import Iterator
from itertools import pairwise

from chronos_cli.aria import syntax as s
from chronos_cli.aria.usage import Call, usage
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.family import own_states
from chronos_cli.semantics.follow_on import setting_in_doubt
from chronos_cli.semantics.hits import Attack, attacks_of, fastest_handover
from chronos_cli.semantics.links import followers

# A teleport puts feet that end up lower than this back on the floor.
_SNAP_HEIGHT = 5
_LIFTING = ("jump", "dash", "bounce", "teleportUp", "castMythicMobSkill")


@rule("hit-inside-immunity", Severity.INFO, msg("a target that took the earlier hit takes little or nothing from this"))
def hit_inside_immunity(pack: Pack) -> Iterator[Finding]:
    """Two hits come closer together than Minecraft's damage immunity.

    After a blow, a target ignores any that is no stronger for 10 ticks. This compares the runs of `attack` inside one
    state, and across each link of a combo at its fastest. If your server changes that time, set `immunity` under
    `[server]` in `chronos.toml`. A state whose `speed` is worked out by a script is not checked.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 800
            execute:
              one: {expression: "self.attack(self.getNearestLivingEntity(3))"}
              two: {at: 250, expression: "self.attack(self.getNearestLivingEntity(3))"}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 800
            execute:
              one: {expression: "self.attack(self.getNearestLivingEntity(3))"}
              two: {at: 500, expression: "self.attack(self.getNearestLivingEntity(3))"}
    """
    immunity, reported = pack.config.server.immunity, set()
    if setting_in_doubt(pack.config, "server", "immunity"):
        return
    for controller in pack.controllers.values():
        for earlier, later, gap in _gaps(controller):
            if gap < immunity and (span := later.step.source.span) not in reported:
                reported.add(span)
                message = msg(
                    'this hit can come {gap} ms after "{step}" of "{state}", inside {immunity} ms of damage immunity',
                    gap=gap * TICK_MS,
                    step=earlier.step.name,
                    state=earlier.state,
                    immunity=immunity * TICK_MS,
                )
                mend = msg('move the hits apart, or set your server\'s "immunity" under [server] in chronos.toml')
                yield Finding(span, message, mend)


def _gaps(controller: Controller) -> Iterator[tuple[Attack, Attack, int]]:
    """Each two attacks in a row, with the ticks between them."""
    timed = {name: attacks for name, state in controller.states.items() if (attacks := attacks_of(state))}
    for attacks in timed.values():
        yield from ((earlier, later, later.tick - earlier.tick) for earlier, later in pairwise(attacks))
    for node in controller.nodes():
        for child in followers(node) if node.state in timed else ():
            if child.state in timed and (handover := fastest_handover(controller.states[node.state], child)):
                tick, late = handover
                if made := [each for each in timed[node.state] if each.tick < tick + late]:
                    first = timed[child.state][0]
                    yield made[-1], first, tick + max(first.tick, late) - made[-1].tick


@rule("teleport-goes-nowhere", Severity.INFO, msg("a player who stands on the ground does not move"))
def teleport_goes_nowhere(pack: Pack) -> Iterator[Finding]:
    """A short teleport up, or any teleport down, does nothing on the ground.

    A teleport that ends less than 5 blocks above the floor puts the player back on it. It is reported only
    if the state's condition asks for `self.isOnGround()`, and not after a step that may lift the player.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 800
            conditions: {expression: self.isOnGround()}
            execute:
              rise: {expression: self.teleportUp(3)}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 800
            conditions: {expression: self.isOnGround()}
            execute:
              rise: {expression: self.jump(0.7)}
    """
    for state in own_states(pack):
        if any("teleport" in script.text for script in state.scripts()) and _needs_ground(state.condition):
            yield from _idle_teleports(state)


def _idle_teleports(state: State) -> Iterator[Finding]:
    for step in sorted(state.executes, key=lambda step: step.at):
        script = step.expression
        if script is None or script.program is None:
            return
        for call in (call for call in usage(script.program).calls if call.receiver == "self"):
            span = script.span_of(call.start, call.call_end)
            if _is_short_rise(call):
                message = msg("a teleport of less than {height} blocks up ends on the floor again", height=_SNAP_HEIGHT)
                yield Finding(span, message, msg('use "self.jump", or go at least {height} up', height=_SNAP_HEIGHT))
            elif call.name == "teleportDown":
                message = msg("this state starts on the ground, so there is no room to teleport down")
                yield Finding(span, message, msg("remove the call, or lift the player first"))
            elif call.name.startswith(_LIFTING) and not _is_level_dash(call):
                return


def _is_short_rise(call: Call) -> bool:
    match call.arguments:
        case [s.Literal(value=float(height))]:
            return call.name == "teleportUp" and height < _SNAP_HEIGHT
    return False


def _is_level_dash(call: Call) -> bool:
    match call.arguments:
        case [*_, s.Literal(value=float(upward))]:
            return call.name.startswith("dash") and upward == 0
    return False


def _needs_ground(condition: Script | None) -> bool:
    pending = [condition.program.result] if condition and condition.program else []
    while pending:
        match node := pending.pop():
            case s.AccessChain(base=s.Variable(name="self"), steps=[s.Member(name="isOnGround"), s.Arguments()]):
                return True
            case s.Binary(operands=[tested, s.Literal(value=True)], operators=["=="]):
                pending.append(tested)
            case s.Binary() if set(node.operators) == {"&&"}:
                pending += node.operands
    return False


RULES = (hit_inside_immunity, teleport_goes_nowhere)
