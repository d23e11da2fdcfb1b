import pytest

from support.client_rig import model_of, rig

GAITS = model_of(
    walk={"animation_length": 1, "loop": True},
    run={"animation_length": 0.5, "loop": True},
    limp={"animation_length": 2, "loop": True},
)
WALK_RUN = "type: linear, parameter: pace, children: [{animation: walk, at: 1}, {animation: run, at: 3}]"


def mixing(mixer, pace, more=""):
    hero = rig(
        f"""
main:
  initial_state: move
  parameters: {{pace: {{type: float}}, side: {{type: float, default: 1}}}}
  states:
    move: {{mixer: {{{mixer}}}, {more}}}
""",
        model=GAITS,
    )
    return hero.set(pace=pace)


@pytest.mark.parametrize(
    ("options", "pace", "clips", "time"),
    [
        ("", 1.8, {"walk": 0.6, "run": 0.4}, 0.25),
        ("", 2.6, {"walk": 0.2, "run": 0.8}, 0.1667),
        (", sync: false", 1.8, {"walk": 0.6, "run": 0.4}, 0.2),
        ("", 6, {"run": 1}, 0.2),
        (", extrapolate_speed: true", 6, {"run": 1}, 0.4),
        (", extrapolate_speed: true, sync: false", 6, {"run": 1}, 0.4),
    ],
)
def test_time_is_that_of_the_heaviest_leaf(options, pace, clips, time):
    assert mixing(WALK_RUN + options, pace).tick(5)[3:] == (clips, time)


def test_nested_mixers_multiply_weights_and_share_the_phase():
    mixer = f"type: manual, children: [{{mixer: {{{WALK_RUN}}}, weight: 3}}, {{animation: limp, weight: side}}]"
    # The mean length is 0.75 * 0.8 + 0.25 * 2.
    assert mixing(mixer, 1.8).tick(12)[3:] == ({"walk": 0.45, "run": 0.3, "limp": 0.25}, 0.5)


def test_a_mixer_can_follow_a_fact():
    assert mixing(WALK_RUN.replace("pace", "speed"), 0).tick(speed=2).clips == {"walk": 0.5, "run": 0.5}


def test_nearest_gives_all_to_one_direction():
    children = "[{animation: walk, at: [0, 1]}, {animation: run, at: [1, 0]}]"
    hero = mixing(f"type: nearest, parameters: [side, pace], children: {children}", 1)
    assert hero.tick().clips == {"walk": 1}
    assert hero.set(pace=0.9).tick().clips == {"run": 1}


def test_a_named_event_keeps_step_when_the_heaviest_leaf_changes():
    hero = mixing(WALK_RUN, 1, "events: {foot: 0.5}")
    hero.tick(11)
    hero.set(pace=3).tick(10)
    assert hero.seen("clip_event", "clip") == [(10, "walk"), (20, "run")]
