import pytest

from support.marked_packs import BASE, EXTENDED, assert_marks

CASES = {
    "the current release is laxer": (
        """
        --- chronos.toml
        client_release = "current"
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {inTick: 3, in: {"*": settle}}}}
        arms:
          initial_state: rest
          states:
            rest: {exclusive: true}
            wave: {animation: wave, to: {rest: ""}} #! empty-animation
        """,
    ),
    "a blank name is no clip, and a broken one is blamed once": (
        """
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            run: {animation: " "} #! empty-animation
            walk: {animation: [a]} #! wrong-type
            idle: {animation: stand, inTick: 0, in: {"*": settle}}
        """,
    ),
    "a broken main is still the main one": (
        """
        --- client/hero.yml
        main: 1 #! wrong-type
        arms: {initial_state: idle, states: {idle: {animation: a, exclusive: true}}} #! exclusive-outside-main
        """,
    ),
    "a driven state plays wherever it stands": (
        BASE,
        """
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand}
            jump: {animation: leap}
            walk: {animation: walk} #! shadowed-state
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state: {leap: {controller: main, state_name: jump, duration: 600}}
        """,
    ),
    "a misspelt reference spares only the state that it meant": (
        BASE,
        """
        --- client/hero.yml
        main:
          initial_state: rset #! unknown-initial-state -> rest
          states:
            slash: {animation: slash}
            rest: {animation: stand}
            bow: {animation: bow} #! unused-client-state
            Walk: {animation: walk} #! unused-client-state -> walk
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state: {cut: {controller: main, state_name: slahs, duration: 600}} #! unknown-client-state -> slash
        """,
    ),
    "a controller that lost its client may have driven any": (
        BASE,
        """
        --- controllers/axe.yml
        setting: {client_controller_id: hero}
        --- controllers/sword.yml
        setting: {client_controller_id: heor} #! unknown-client -> hero
        state: {cut: {controller: main, state_name: slash, duration: 600}}
        """,
    ),
    "so may one that cannot be read": (
        BASE,
        """
        --- controllers/axe.yml
        setting: {client_controller_id: hero}
        --- controllers/sword.yml
        setting: a: b #! yaml-syntax
        """,
    ),
    "so may one whose states are under a misspelt key": (
        BASE,
        """
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        states: {cut: {controller: main, state_name: slash, duration: 600}} #! unknown-key -> state
        """,
    ),
    "a misspelt condition or type is blamed once": (
        EXTENDED,
        """
        --- client/hero.yml
        main:
          initial_state: ground
          parameters: {pace: {type: flaot, default: 0}} #! bad-value -> float
          states: {ground: {animation: stand}, air: {animation: fall}}
          transitions:
            - {from: ground, to: air, wehn: jumping} #! unknown-key -> when
            - {from: air, to: ground, when: pace > 1}
        """,
    ),
    "groups": (
        EXTENDED,
        """
        --- client/hero.yml
        main:
          initial_state: ground
          states:
            ground:
              initial_state: air #! unknown-initial-state
              states:
                low: {sequence: [{animation: ""}]} #! empty-animation
            air: {animation: fall}
            water:
              initial_state: low
              states:
                low: {animation: dive} #! duplicate-id
        """,
    ),
    "transitions pick the state, so order and reserved names mean nothing": (
        BASE,
        EXTENDED,
        """
        --- client/hero.yml
        main:
          initial_state: ground
          states:
            ground: {initial_state: idle, states: {idle: {animation: stand}, walk: {animation: walk}}}
            air: {animation: fall}
            slash: {animation: slash}
            recover: {animation: recover}
            run: {animation: run} #! unreachable-client-state:warning
            skid: {animation: skid} #! unreachable-client-state
          transitions:
            - {from: idle, to: walk, when: "math.abs(speed) > 0.1"}
            - {from: ground, to: air, when: "!on_ground"}
            - {from: slash, to: recover, exit_time: 1}
            - {from: "*", to: run, fade: {length: 2}}
            - {from: run, to: skid, exit_time: 1}
            - {from: air, to: skid, when: false}
        """,
    ),
    "a wrong transition is blamed once": (
        EXTENDED,
        """
        --- client/hero.yml
        main:
          initial_state: ground
          states: {ground: {animation: stand}, air: {animation: fall}, land: {animation: land}}
          transitions:
            - {from: ground, to: aier, when: jumping} #! unknown-transition-state -> air
            - {from: sky, to: land, when: on_gruond} #! unknown-transition-state #! unknown-parameter -> on_ground
            - {from: land, to: "*", exit_time: 1} #! unknown-transition-state
        """,
    ),
    "mixers": (
        EXTENDED,
        """
        --- client/hero.yml
        main:
          initial_state: move
          states:
            move:
              mixer:
                type: manual
                children:
                  - {animation: a, weight: paec} #! unknown-parameter -> pace
                  - weight: pace
                    mixer: {type: linear, parameter: speed, children: [{animation: b, at: 0}]} #! bad-mixer
                  - weight: 1
                    mixer: #! bad-mixer
                      type: cartesian
                      parameters: [pace, z] #! unknown-parameter
                      children: [{animation: a, at: [0, 1]}, {animation: b, at: [0.0, 1]}]
        arms: {initial_state: rest, parameters: {pace: {type: float}}, states: {rest: {animation: empty}}}
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_marks(case, tmp_path):
    assert_marks(tmp_path, "".join(part.rstrip(" ") for part in CASES[case]))
