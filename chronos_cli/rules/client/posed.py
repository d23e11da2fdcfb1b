"""The rules that need poses. `chronos clip check` finds their mistakes, so the checks here find none."""

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.rule import rule


@rule("hit-off-swing", Severity.WARNING, msg("the target is hurt before or after the weapon reaches it"))
def hit_off_swing(pack: Pack) -> list[Finding]:
    """A hit comes more than 150 ms from the moment when the clip's fastest limb is at its top speed.

    The body's own travel is left out. Where a clip has several swings, a hit may be at any of them.

    Bad:
        --- models/knight.geo.json
        {"minecraft:geometry": [{"bones": [
          {"name": "arm", "pivot": [0, 24, 0]}, {"name": "hand", "parent": "arm", "pivot": [0, 8, 0]}]}]}
        --- models/knight.animation.json
        {"animations": {
          "stand": {"loop": true, "bones": {"arm": {"rotation": [0, 0, 0]}}},
          "chop": {"bones": {"arm": {"rotation": {"0.5": [0, 0, 0], "0.7": [-90, 0, 0], "1.0": [-90, 0, 0]}}}}}}
        --- client/hero.yml
        main:
          initial_state: idle
          states: {act: {animation: chop, inTick: 4}, idle: {animation: stand, inTick: 4}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          slash:
            controller: main
            state_name: act
            duration: 1000
            execute:
              hit: {at: 100, expression: "self.attack(self.getNearestLivingEntity(3))"}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          slash:
            controller: main
            state_name: act
            duration: 1000
            execute:
              hit: {at: 600, expression: "self.attack(self.getNearestLivingEntity(3))"}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    """
    return []


@rule("pose-pop", Severity.WARNING, msg("the model snaps from one pose to another"))
def pose_pop(pack: Pack) -> list[Finding]:
    """On a change of state that a player can cause, a joint jumps more than half a block in one tick.

    The jump must also be three times as far as that joint ever moves in a tick of either clip. A longer fade spreads it
    out.

    Bad:
        --- models/knight.geo.json
        {"minecraft:geometry": [{"bones": [
          {"name": "arm", "pivot": [0, 24, 0]}, {"name": "hand", "parent": "arm", "pivot": [0, 8, 0]}]}]}
        --- models/knight.animation.json
        {"animations": {
          "stand": {"loop": true, "bones": {"arm": {"rotation": [0, 0, 0]}}},
          "chop": {"bones": {"arm": {"rotation": {"0.0": [0, 0, 0], "1.0": [-90, 0, 0]}}}}}}
        --- client/hero.yml
        main:
          initial_state: idle
          states: {act: {animation: chop, inTick: 4}, idle: {animation: stand, inTick: 0}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          slash:
            controller: main
            state_name: act
            duration: 1000
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states: {act: {animation: chop, inTick: 4}, idle: {animation: stand, inTick: 4}}
    """
    return []


@rule("long-way-round", Severity.WARNING, msg("the bone spins round during the fade"))
def long_way_round(pack: Pack) -> list[Finding]:
    """A blend turns a bone by more than half a turn, although the same pose lies the short way.

    Angles are blended as numbers. A roll that ends at 360° and fades to a clip at 0° rolls all the way back.

    Bad:
        --- models/knight.geo.json
        {"minecraft:geometry": [{"bones": [
          {"name": "arm", "pivot": [0, 24, 0]}, {"name": "hand", "parent": "arm", "pivot": [0, 8, 0]}]}]}
        --- models/knight.animation.json
        {"animations": {
          "stand": {"loop": true, "bones": {"arm": {"rotation": [0, 0, 0]}}},
          "chop": {"bones": {"arm": {"rotation": {"0.0": [0, 0, 0], "1.0": [360, 0, 0]}}}}}}
        --- client/hero.yml
        main:
          initial_state: idle
          states: {act: {animation: chop, inTick: 4}, idle: {animation: stand, inTick: 4}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          slash:
            controller: main
            state_name: act
            duration: 1000
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states: {act: {animation: chop, inTick: 4}, idle: {animation: stand, inTick: 0}}
    """
    return []


@rule("loop-seam", Severity.WARNING, msg("the model twitches each time the clip starts again"))
def loop_seam(pack: Pack) -> list[Finding]:
    """A looping clip ends with a joint more than 0.05 of a block from where it starts.

    The travel of the whole body and whole turns do not count. Nor does a joint that moves in steps all through the
    clip.

    Bad:
        --- models/knight.geo.json
        {"minecraft:geometry": [{"bones": [
          {"name": "arm", "pivot": [0, 24, 0]}, {"name": "hand", "parent": "arm", "pivot": [0, 8, 0]}]}]}
        --- models/knight.animation.json
        {"animations": {
          "stand": {"loop": true, "bones": {"arm": {"rotation": {"0.0": [0, 0, 0], "1.0": [30, 0, 0]}}}}}}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
    Good:
        --- models/knight.animation.json
        {"animations": {
          "stand": {"loop": true, "bones": {"arm": {"rotation": {
            "0.0": [0, 0, 0], "0.5": [30, 0, 0], "1.0": [0, 0, 0]}}}}}}
    """
    return []


RULES = (hit_off_swing, pose_pop, long_way_round, loop_seam)
