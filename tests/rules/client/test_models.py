import pytest

from support.marked_packs import BASE, EXTENDED, MODEL, assert_marks

CASES = {
    "a folder that is written but absent": (
        BASE,
        MODEL,
        """
        --- chronos.toml
        models = ["models", "modles"] #! missing-models-folder:info
        """,
    ),
    "a model's miss outranks an animation pack's": (
        BASE,
        MODEL,
        """
        --- models/player_animation/light.animation.json
        {"animations": {"slash": {}}}
        --- controllers/axe.yml
        setting: {client_controller_id: hero, animation: light}
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            slash: {animation: slash, in: {idle: draw}} #! unknown-animation:error
            idle: {animation: stand} #! unknown-animation:warning
        """,
    ),
    "only the keyframes of clips that play are read": (
        BASE,
        MODEL,
        """
        --- models/knight.animation.json
        {"animations": {"slash": {},
         "spare": {"bones": {"arm": {"rotation": [true, 0, 0]}}},
         "stand": {"loop": true, "bones": {"arm": {"rotation": [true, 0, 0]}}}}} #! unreadable-model
        """,
    ),
    "a clip is measured at its client state's speed": (
        BASE,
        MODEL,
        """
        --- client/hero.yml
        main: {initial_state: idle, states: {slash: {animation: slash, speed: 2}, idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, model: knight}
        state:
          cut: {controller: main, state_name: slash, duration: 375, speed: 3}
          slow: {controller: main, state_name: slash, duration: 376} #! clip-length-mismatch
          hold: {controller: main, state_name: slash, duration: 3000, charge: true}
          wait: {controller: main, state_name: idle, duration: 3000}
        --- controllers/heir.yml
        setting: {client_controller_id: hero, model: knight, extends: sword}
        """,
    ),
    "layers, mixers and sequences": (
        BASE,
        MODEL,
        EXTENDED,
        """
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            slash: {animation: slash}
            run: {sequence: [{animation: slash}, {animation: stand}]}
            idle:
              mixer:
                type: linear
                parameter: speed
                children:
                  - {animation: stnad, at: 0} #! unknown-animation -> stand
                  - {animation: slash, at: 1} #! pose-does-not-loop
        arms:
          initial_state: rest
          layer: {blend: override, mask: {body: 1, amr: 0.5}} #! unknown-bone -> arm
          states: {rest: {animation: stand}}
        face: {initial_state: idle, states: {idle: {animation: empty}}}
        cape: {initial_state: rest, states: {rest: {animation: stand}}} #! default-not-empty
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_marks(case, tmp_path):
    assert_marks(tmp_path, "".join(part.rstrip(" ") for part in CASES[case]))
