import pytest

from support.puppet import play

CLIENT = """
main:
  initial_state: idle
  parameters: {turn: {type: float}}
  states:
    sneak: {animation: raise, inTick: 9}
    run: {animation: raise, speed: 4}
    swim: {animation: shove}
    idle: {animation: walk}
  rig:
    - {type: orientation, hips: head, angle: turn}
    - {type: spring, bones: [tail]}
  transitions: [{from: idle, to: sneak, start: 0.5}]
"""
SNEAK = "{at: 2t, set: {sneaking: true}}"


def seen(viewer, steps="", more=""):
    frames, _ = play(CLIENT, f"until: 1s\nbones: all\nviewers: [{{name: v, {viewer}}}]\ntimeline: [{steps}]\n{more}")
    return [frame["viewers"]["v"] for frame in frames]


def main(view):
    return view["client"]["main"]


def test_a_packet_is_late_coarse_and_fades_in_over_two_ticks():
    views = seen("latency: 120", SNEAK)
    assert [view["bytes"] for view in views[:4]] == [4, 4, 8, 8]
    assert [main(view)["clips"].get("raise", 0) for view in views[6:10]] == [0, 0, 0.5, 1]
    assert (main(views[6])["time"], main(views[7])["time"]) == (0.3, round(128 / 255, 4))


def test_speed_is_capped():
    assert main(seen("buffer: 0", "{at: 0, set: {sprinting: true, speed: 1}}")[4])["time"] == 0.51


def test_parameters_arrive_as_late_and_cost_nothing():
    views = seen("latency: 100", "{at: 1t, param: {turn: 30}}")
    assert [view["pose"]["head"]["rotation"][1] for view in views[4:6]] == [0, 30]
    assert views[-1]["bytes"] == 4


@pytest.mark.parametrize(
    ("distance", "lod", "every", "moving"),
    [
        (9.9, 0, 1, {"root", "leg", "arm", "hand"}),
        (10, 1, 2, {"root", "leg", "arm"}),
        (30, 2, 4, {"root", "leg"}),
        (100, 2, 4, {"root", "leg"}),
        (101, 3, 8, {"root"}),
    ],
)
def test_levels_of_detail(distance, lod, every, moving):
    views = seen(f"distance: {distance}", "{at: 10t, set: {sneaking: true}}")
    assert [(view["lod"], view["updated"]) for view in views] == [(lod, tick % every == 0) for tick in range(21)]
    assert {bone for view in views for bone, pose in view["pose"].items() if pose["shares"]} == moving
    assert all(view["pose"] == views[tick - tick % every]["pose"] for tick, view in enumerate(views))


@pytest.mark.parametrize(("distance", "lod", "swings"), [(2, 1, True), (50, 2, False)])
def test_a_script_can_replace_the_levels_and_springs_stop_from_the_third(distance, lod, swings):
    levels = "lod: [{within: 1}, {within: 2}, {within: 3, depth: 2}]"
    views = seen(f"distance: {distance}", "{at: 0, set: {swimming: true, speed: 1}}", levels)
    assert (views[5]["lod"], any(views[5]["pose"]["tail"]["rotation"])) == (lod, swings)


@pytest.mark.parametrize(
    ("culling", "state", "held", "time"),
    [("always", "sneak", False, 0.802), ("transforms", "sneak", True, 0.802), ("complete", "idle", True, 0.502)],
)
def test_culling(culling, state, held, time):
    steps = f"{SNEAK}, {{at: 2t, viewer: {{name: v, visible: false}}}}, {{at: 10t, viewer: {{name: v, visible: true}}}}"
    views = seen(f"culling: {culling}", steps)
    assert (main(views[9])["state"], views[9]["pose"] == views[1]["pose"]) == (state, held)
    assert (views[9]["updated"], views[10]["updated"], main(views[10])["time"]) == (not held, True, time)
