import pytest

from support.playing import entered, events, sword

COMBO = sword("""
    state:
      one: {ACT, duration: 600, windows: {derive: {start: 300, end: 450}, cancel: {start: 500, end: 600}}}
      two: {ACT, duration: 200}
      roll: {ACT, duration: 100}
    combo:
      one: {LEFT, derive: {two: {LEFT}}}
      roll: {DODGE}
""")


@pytest.mark.parametrize(
    ("down", "up", "at", "inputs"),
    [
        ("mouse_down: LEFT", "mouse_up: LEFT", 150, [(150, "MOUSE_CLICK")]),
        ("mouse_down: LEFT", "mouse_up: LEFT", 200, [(150, "MOUSE_HOLD"), (200, "MOUSE_HOLD_RELEASE")]),
        ("key_down: guard", "key_up: guard", 500, [(500, "KEY_PRESS")]),
        ("key_down: guard", "key_up: guard", 550, [(500, "KEY_HOLD"), (550, "KEY_HOLD_RELEASE")]),
        ("mouse_down: LEFT", "mouse_up: RIGHT", 100, [(150, "MOUSE_HOLD")]),
    ],
)
def test_a_button_is_a_tap_up_to_its_threshold_and_a_hold_after(play, down, up, at, inputs):
    assert events(play(COMBO, f"at: 0, {down}", f"at: {at}, {up}"), "input", "input") == inputs


def test_steps_of_one_tick_come_in_script_order_whatever_their_times(play):
    frames = play(COMBO, "at: 50, press: dodge", "at: 10, click: LEFT")
    assert events(frames, "input", "value") == [(50, "dodge"), (50, "LEFT")]


def test_a_step_repeats_so_many_times_or_until_the_end(play):
    frames = play(COMBO, "at: 0, press: guard, every: 120, times: 3", "at: 1.9s, action: SNEAK, every: 1t")
    assert [ms for ms, _ in events(frames, "input", "value")] == [0, 150, 250, 1900, 1950, 2000]


@pytest.mark.parametrize(("at", "derives"), [(250, False), (300, True), (450, True), (451, False)])
def test_a_window_includes_both_ends(play, at, derives):
    frames = play(COMBO, "at: 0, click: LEFT", f"at: {at}, click: LEFT")
    assert entered(frames)[1:] == ([(at, "two")] if derives else [])


def test_a_missed_window_says_by_how_much_and_where(play):
    frames = play(COMBO, "at: 0, click: LEFT", "at: 250, click: LEFT", "at: 550, click: LEFT")
    assert events(frames, "refused", "reason", "state", "missed_by", "line") == [
        (250, "window_closed", "two", 50, 3),
        (250, "same_tree", "one", None, 7),
        (550, "window_closed", "two", 100, 3),
        (550, "same_tree", "one", None, 7),
    ]
    assert frames[5]["events"][1]["message"] == 'derive opens at 300 ms of "one", 50 ms after this input'


def test_a_miss_is_told_in_real_time(play):
    pack = COMBO.replace("duration: 600", "duration: 600, speed: 0.5")
    frames = play(pack, "at: 0, click: LEFT", "at: 500, press: dodge")
    assert events(frames, "refused", "message") == [(500, 'cancel opens at 1000 ms of "one", 500 ms after this input')]


def test_another_root_cancels_inside_the_cancel_window(play):
    frames = play(COMBO, "at: 0, click: LEFT", "at: 500, press: dodge")
    assert events(frames, "leave", "state", "cause")[0] == (500, "one", "cancel")
    assert events(frames, "refused") == []


def joined(mode, more=""):
    inputs = "[{type: KEY_PRESS, value: guard}, {type: MOUSE_CLICK, value: LEFT}]"
    body = f"\nstate: {{art: {{ACT, duration: 50}}}}\ncombo: {{art: {{input: {{mode: {mode}, inputs: {inputs}}}}}}}"
    return sword(body, more)


@pytest.mark.parametrize(
    ("pack", "steps", "starts"),
    [
        (joined("AND"), ["at: 0, click: LEFT", "at: 100, press: guard"], True),
        (joined("AND"), ["at: 0, click: LEFT", "at: 150, press: guard"], False),
        (joined("SEQUENCE, time_window: 200"), ["at: 0, press: guard", "at: 200, click: LEFT"], True),
        (joined("SEQUENCE, time_window: 200"), ["at: 0, press: guard", "at: 250, click: LEFT"], False),
        (joined("SEQUENCE, time_window: 200"), ["at: 0, click: LEFT", "at: 50, press: guard"], False),
        (joined("SEQUENCE, time_window: 900"), ["at: 0, press: guard", "at: 350, click: LEFT"], False),
        (
            joined("SEQUENCE, time_window: 200"),
            ["at: 0, press: guard", "at: 0, press: dodge", "at: 50, click: LEFT"],
            True,
        ),
        (
            joined("SEQUENCE, time_window: 200", "input_buffer: {max_size: 2}"),
            ["at: 0, press: guard", "at: 0, press: dodge", "at: 50, click: LEFT"],
            False,
        ),
    ],
)
def test_and_and_sequence_read_the_history(play, pack, steps, starts):
    assert bool(entered(play(pack, *steps))) == starts


def test_half_of_a_chord_says_what_it_lacks(play):
    assert events(play(joined("AND"), "at: 0, click: LEFT"), "refused", "reason", "message") == [
        (0, "no_match", '"art" needs all of KEY_PRESS guard, MOUSE_CLICK LEFT within 100 ms')
    ]


def test_a_lock_of_the_previous_frame_refuses_the_action_and_names_its_state(play):
    pack = sword("""
        state: {root: {controller: main, state_name: rooted, duration: 100}}
        combo: {root: {input: {type: ACTION, value: JUMP}}}
    """)
    frames = play(pack, "at: 0, action: JUMP", "at: 100, action: JUMP", "at: 150, action: JUMP")
    assert events(frames, "refused", "reason", "file", "line") == [(100, "locked", "client/hero.yml", 5)]
    assert entered(frames) == [(0, "root"), (150, "root")]


def test_latency_delays_inputs_and_what_the_client_shows(play):
    frames = play(
        COMBO,
        "at: 0, mouse_down: LEFT",
        "at: 50, mouse_up: LEFT",
        head="controller: sword\nlatency: {up: 60, down: 100}",
    )
    assert entered(frames) == [(150, "one")]
    assert events(frames, "client_state", "state") == [(250, "act"), (850, "idle")]


def test_jitter_follows_the_seed_and_never_reorders(play):
    steps = [f"at: {tick}t, press: {('guard', 'dodge')[tick % 2]}" for tick in range(20)]
    runs = [
        events(
            play(COMBO, *steps, head=f"controller: sword\nseed: {seed}\nlatency: {{up: 200, jitter: 200}}"),
            "input",
            "value",
        )
        for seed in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]
    assert all([value for _, value in run] == ["guard", "dodge"] * 10 for run in runs)
