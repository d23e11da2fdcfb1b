import pytest

from support.client_rig import model_of, rig

HERO = """
main:
  initial_state: idle
  states:
    slash: {animation: slash, inTick: 4, exclusive: true, moveLimit: 0.5, clientLock: {action: [JUMP]}}
    thrust: {animation: thrust, inTick: 5, outTick: 2}
    run: {animation: run}
    walk: {animation: walk}
    idle: {animation: stand, inTick: 10}
arms:
  initial_state: empty
  states:
    empty: {animation: empty}
    sneak: {animation: tuck, moveLimit: 0.4, clientLock: {input: [LOCK]}}
"""
BRIDGED = """
main:
  initial_state: idle
  states:
    slash: {animation: slash, speed: 1.25, inTick: 2, in: {"*": ready, idle: draw}, to: {"*": sheathe}}
    idle: {animation: stand, inTick: 2, to: {slash: rise}}
"""
LENGTHS = "clips: {rise: 100, draw: 160, sheathe: 500, ready: 100}"


def test_the_first_reserved_state_that_holds_plays():
    hero = rig(HERO, config="")
    assert hero.tick() == ("idle", "play", False, {"stand": 1}, 0)
    assert hero.tick(speed=0.2).state == "walk"
    assert hero.tick(sprinting=True).state == "run"
    assert hero.seen("client_state", "from") == [(1, "idle"), (2, "walk")]


def test_an_interrupted_blend_keeps_its_proportions_and_out_tick_wins():
    hero = rig(HERO, config="")
    assert hero.drive("slash").tick(2).clips == {"stand": 0.75, "slash": 0.25}
    assert hero.drive("thrust").tick(2).clips == {"stand": 0.4, "slash": 0.4, "thrust": 0.2}
    hero.tick(5)
    assert hero.drive(None).tick(2).clips == {"thrust": 0.5, "stand": 0.5}


def test_a_suppressed_sub_controller_still_limits_and_locks():
    hero = rig(HERO, config="")
    hero.drive("slash").tick(sneaking=True)
    frame = hero.frame
    assert (frame.move_limit, frame.locks) == (0.2, {"JUMP", "LOCK"})
    assert [sub.suppressed for sub in frame.subs.values()] == [False, True]


def test_a_new_entry_restarts_the_clip_at_the_servers_speed():
    hero = rig(HERO, config="")
    assert hero.drive("slash", speed=2).tick(6).time == 0.5
    assert hero.drive("slash").tick(2)[3:] == ({"slash": 1}, 0.05)


def test_a_state_that_the_server_lets_go_of_plays_on_at_its_own_speed():
    hero = rig(HERO, config="")
    assert hero.drive("walk", speed=2).tick(2, speed=0.2).time == 0.1
    assert [hero.drive(None).tick().time for _ in range(2)] == [0.2, 0.25]


def test_transition_clips_play_in_turn_with_no_blend():
    hero = rig(BRIDGED, LENGTHS, config="").drive("slash")
    shown = [(sub.segment, *sub.clips) for sub in (hero.tick() for _ in range(6))]
    assert shown == [("out", "rise")] * 2 + [("in", "draw")] * 3 + [("play", "slash")]
    assert hero.seen("clip_end", "clip") == [(2, "rise"), (5, "draw")]


def test_a_to_clip_keeps_the_speed_that_drove_its_state():
    hero = rig(BRIDGED, LENGTHS, config="")
    hero.drive("slash", speed=2).tick(10)
    assert [hero.drive(None).tick().segment for _ in range(5)] == ["out"] * 4 + ["play"]


def test_a_change_before_play_skips_the_to_clip():
    hero = rig(BRIDGED, LENGTHS, config="")
    hero.drive("slash").tick(3)
    assert hero.drive(None).tick(2)[1:4] == ("play", False, {"draw": 0.5, "stand": 0.5})


def test_the_current_release_blends_from_the_last_clip_to_the_first():
    hero = rig(BRIDGED, LENGTHS, config='client_release = "current"').drive("slash")
    clips = [hero.tick().clips for _ in range(6)]
    assert clips == [{"rise": 1}] * 3 + [{"rise": 0.5, "draw": 0.5}, {"draw": 1}, {"slash": 1}]


def test_an_unknown_length_is_500_ms_with_a_notice():
    hero = rig(BRIDGED, config="").drive("slash")
    assert hero.tick(10).segment == "out"
    assert len(hero.notices) == 1
    assert '"rise"' in hero.notices[0]
    assert hero.tick().segment == "in"


def test_the_models_length_wins_and_a_looping_transition_clip_plays_once():
    model = model_of(rise={"animation_length": 0.2, "loop": True, "sound_effects": {"0": {"effect": "up"}}})
    hero = rig(BRIDGED, LENGTHS, config="", model=model).drive("slash")
    assert [hero.tick().segment for _ in range(5)] == ["out"] * 4 + ["in"]
    assert hero.seen("clip_event", "name") == [(0, "up")]


def test_on_end_runs_before_on_start():
    hero = rig("""
main:
  initial_state: idle
  states:
    walk: {animation: walk, onStart: "var.log += 'start'"}
    idle: {animation: stand, onStart: "var.log = 'never'", onEnd: "var.log = 'end '"}
""")
    hero.tick()
    assert hero.actor.scripts.client_scope.variables == {}
    hero.tick(speed=1)
    assert hero.actor.scripts.client_scope.variables == {"log": "end start"}


def test_extended_keys_do_nothing_in_the_plugins_dialect():
    client = "main: {initial_state: idle, states: {walk: {animation: w, fade: {length: 2}}, idle: {animation: s}}}"
    assert rig(client, config="").tick(2, speed=1).clips == {"s": 0.8, "w": 0.2}
    assert rig(client).tick(2, speed=1).clips == {"s": 0.5, "w": 0.5}


@pytest.mark.parametrize(
    ("state", "clips"),
    [
        ("{}", {}),
        ("{mixer: {type: linear, parameter: no, children: []}}", {}),
        ("{mixer: {type: linear, parameter: no, children: [{animation: a, at: 1}, {animation: b, at: 1}]}}", {"a": 1}),
        ("{mixer: {type: cartesian, children: [{animation: a}]}}", {"a": 1}),
        ("{mixer: {type: what, children: [{animation: a}, {animation: b}]}}", {"a": 1}),
        ("{mixer: {type: manual, children: [{animation: a, weight: lost}, {animation: b}]}}", {"a": 1}),
    ],
)
def test_a_faulty_client_still_runs(state, clips):
    hero = rig(f"""
main:
  initial_state: missing
  states: {{only: {state}}}
  transitions: [{{from: only, to: nowhere, when: true}}, {{to: only, exit_time: 0}}]
hollow: {{initial_state: x, states: {{}}}}
""")
    assert hero.drive("unknown").set(unknown=1).tick(3)[:4] == ("only", "play", False, clips)
