import pytest

from support.puppet import play


def warped(warp, script="root_bone: root", clip="lunge", before="stand", fade=0):
    client = f"""
main:
  initial_state: wait
  parameters: {{go: {{type: trigger}}, mark: {{type: vector, default: [0, 0, -3]}}}}
  states:
    wait: {{animation: {before}}}
    lunge: {{animation: {clip}, inTick: {fade}, warp: {warp}}}
  transitions: [{{from: wait, to: lunge, when: go}}]
"""
    if "timeline" not in script:
        script += "\ntimeline: [{at: 0, param: {go: true}}]"
    return play(client, f"until: 40t\n{script}")


def test_the_correction_follows_the_distance_and_shows_in_the_pose():
    frames, _ = warped("{to: [1, 0, -3]}", "root_bone: root\nbones: [root]\njoints: [hips]")
    assert (frames[5]["root_motion"], frames[40]["root_motion"]) == ([0.25, 0, -0.75], [1, 0, -3])
    assert (frames[40]["pose"]["root"]["position"], frames[40]["joints"]["hips"]) == ([16, 0, -48], [-1, 1, -3])


def test_a_clip_that_covers_no_distance_is_corrected_evenly():
    frames, _ = warped("{to: mark, start: 0.5, end: 0.7}", clip="raise")
    assert [frame["root_motion"][2] for frame in frames[10:16]] == [0, -0.75, -1.5, -2.25, -3, -3]


@pytest.mark.parametrize("end", [0.7, 1])
def test_a_point_that_moves_is_met_from_where_the_state_began_despite_a_fade(end):
    steps = "timeline: [{at: 10t, param: {go: true}}, {at: 15t, param: {mark: [2, 0, -1]}}]"
    frames, _ = warped(f"{{to: mark, end: {end}}}", f"root_bone: root\n{steps}", before="side", fade=4)
    assert (frames[10]["root_motion"], frames[40]["root_motion"]) == ([-1, 0, 0], [1, 0, -1])


def test_only_the_first_lap_of_a_loop_is_warped():
    frames, _ = warped("{to: mark}", clip="walk")
    assert (frames[20]["root_motion"], frames[40]["root_motion"]) == ([0, 0, -3], [0, 0, -5])


def test_a_bone_can_be_the_point():
    assert warped("{to: hand}", clip="raise")[0][40]["root_motion"][0] == -0.5


def test_without_a_root_bone_a_notice_says_so():
    frames, notices = warped("{to: mark}", "bones: [root]")
    assert frames[40]["pose"]["root"]["position"] == [0, 0, -16]
    assert ["nothing is warped" in notice for notice in notices] == [True]
