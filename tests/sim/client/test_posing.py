from chronos_cli.api import load, validate
from support.client_rig import model_of, rig
from support.packs import EXAMPLES

MODEL = model_of(
    walk={
        "animation_length": 0.5,
        "loop": True,
        "bones": {"root": {"position": {"0": [0, 0, 0], "0.5": [0, 0, 16]}}, "arm": {"rotation": [30, 0, 0]}},
    },
    aim={"loop": True, "bones": {"arm": {"rotation": [90, "query.mystery", 0]}}},
    slam={"animation_length": 1, "bones": {"arm": {"rotation": {"0": [0, 0, 0], "1": [0, 0, 100]}}}},
    broken={"loop": True, "bones": {"arm": {"rotation": ["1 +", 0, 0]}, "root": {"scale": 2}}},
)


def hero(script, aim="", layer="{}", model=MODEL):
    client = f"""
main:
  initial_state: idle
  states:
    slam: {{animation: slam, inTick: 0, outTick: 4, exclusive: true}}
    broken: {{animation: broken, inTick: 0}}
    idle: {{animation: walk}}
arms:
  initial_state: aim
  layer: {layer}
  states: {{aim: {{animation: aim, {aim}}}}}
"""
    return rig(client, script, model=model)


def arm(rigged, ticks=1):
    rigged.tick(ticks)
    bone = rigged.frame.extras["pose"]["arm"]
    return bone["rotation"], bone["shares"]


def test_bones_are_shared_by_weight_and_layer():
    assert arm(hero("bones: all", "weight: 2")) == ([70, 0, 0], {"walk": 0.3333, "aim": 0.6667})
    assert arm(hero("bones: all", "weight: -1")) == ([90, 0, 0], {"aim": 1})
    assert arm(hero("bones: all", layer="{blend: override, mask: {arm: 0.25}}"))[0] == [45, 0, 0]
    assert arm(hero("bones: all", layer="{blend: additive, weight: 0.5}"))[0] == [75, 0, 0]


def test_a_suppressed_sub_controller_moves_nothing():
    assert arm(hero("bones: [arm]").drive("slam"), 11) == ([0, 0, 50], {"slam": 1})


def test_a_clip_that_fades_out_keeps_playing():
    rigged = hero("bones: [arm]", layer="{weight: 0}").drive("slam")
    rigged.tick(10)
    assert arm(rigged.drive(None), 3) == ([15, 0, 30], {"slam": 0.5, "walk": 0.5})


def test_root_motion_crosses_the_seam_and_outlives_the_machine():
    first, second = hero("root_bone: root"), hero("root_bone: root")
    first.tick(26)
    assert first.frame.extras == {"root_motion": [0, 0, 2.5]}
    second.machine.take_over(first.machine)
    second.tick(2)
    assert second.frame.extras == {"root_motion": [0, 0, 2.6]}


def test_a_malformed_keyframe_is_one_error_and_spares_the_other_bones():
    rigged = hero("bones: all").drive("broken")
    rigged.tick(5)
    (error,) = [str(event.why) for _, event in rigged.events if event.type == "error"]
    assert 'bone "arm" in clip "broken" of hero.animation.json' in error
    assert rigged.frame.extras["pose"]["root"]["scale"] == [2, 2, 2]
    assert ["query.mystery" in notice for notice in rigged.notices] == [True]


def test_nothing_is_sampled_unless_asked_for():
    rigged = hero("").drive("broken")
    rigged.tick(5)
    assert (rigged.frame.extras, rigged.notices, rigged.seen("error", "")) == ({}, [], [])


def test_a_pose_without_a_model_gets_a_notice():
    rigged = hero("bones: all", model=None)
    rigged.tick()
    assert (rigged.frame.extras, len(rigged.notices)) == ({}, 1)


def test_the_locomotion_example_is_sound():
    pack = load(EXAMPLES / "locomotion")
    assert validate(pack) == []
    assert not any(track.faults() for clip in pack.models["walker"].clips.values() for track in clip.tracks.values())


def test_each_lap_of_a_loop_poses_alike_unless_molang_tells_them_apart():
    def laps(turn):
        model = model_of(walk={"animation_length": 0.5, "loop": True, "bones": {"arm": {"rotation": turn}}})
        rigged = hero("bones: [arm]", model=model)
        return [arm(rigged, ticks)[0][0] for ticks in (3, 10, 11)]

    assert laps({"0": [0, 0, 0], "0.5": [50, 0, 0]}) == [10, 10, 15]
    assert laps(["query.life_time * 100", 0, 0]) == [10, 60, 115]
