import pytest

from support.playing import entered, events, sword


def test_refusals_come_in_order_and_say_what_they_read(play):
    pack = sword("""
        state:
          slash: {ACT, duration: 200, group: attack, windows: {cancel: {start: 0, end: 200}}}
          roll: {ACT, duration: 50, cooldown: {enable: true, time: 500, group: evade},
                 conditions: {blocked_group: attack, expression: "self.getFood() > 6"}}
        combo: {slash: {LEFT}, roll: {DODGE}}
    """)
    frames = play(
        pack,
        "at: 0, press: dodge",
        "at: 100, set: {food: 6}, click: LEFT",
        "at: 200, press: dodge, every: 150, times: 3",
    )
    assert events(frames, "refused", "reason", "message") == [
        (200, "blocked_group", '"slash" is running, and its group "attack" blocks this move'),
        (350, "cooldown", 'the cooldown of group "evade" has 150 ms left'),
        (500, "condition", "self.getFood() > 6 is false: self.getFood() was 6"),
    ]


def test_the_newest_pre_input_lands_at_buffer_at(play):
    pack = sword("""
        state:
          one: {ACT, duration: 600, buffer_at: 400, windows: {derive: {start: 0, end: 600}}}
          two: {ACT, duration: 100}
          kick: {ACT, duration: 100}
        combo: {one: {LEFT, derive: {two: {LEFT}, kick: {RIGHT}}}}
    """)
    frames = play(pack, "at: 0, click: LEFT", "at: 100, click: LEFT", "at: 200, click: RIGHT")
    assert events(frames, "buffered", "state") == [(100, "two"), (200, "kick")]
    assert events(frames, "dropped", "state", "cause") == [(200, "two", "replaced")]
    assert entered(frames) == [(0, "one"), (400, "kick")]
    assert frames[8]["state_time"] == 0


@pytest.mark.parametrize(
    ("step", "dropped"),
    [
        ("set: {speed: 1}", [(200, "two", "move_cancel")]),
        ("control: {state: two, for: 100}", [(200, "two", "control")]),
        ("reload: true", [(200, "two", "reload")]),
        ("click: LEFT", []),
    ],
)
def test_a_pre_input_that_never_lands_says_why(play, step, dropped):
    pack = sword("""
        state:
          one: {ACT, duration: 600, buffer_at: 400, move_cancel: 50, windows: {derive: {start: 0, end: 600}}}
          two: {ACT, duration: 100}
        combo: {one: {LEFT, derive: {two: {LEFT}}}}
    """)
    frames = play(pack, "at: 0, click: LEFT", "at: 100, click: LEFT", f"at: 200, {step}")
    assert events(frames, "dropped", "state", "cause") == dropped


@pytest.mark.parametrize(
    ("condition", "told"),
    [("self.isSneaking()", "self.isSneaking() is false"), ("var.ready", "var.ready is false: var.ready was none")],
)
def test_a_condition_that_is_one_value_is_not_told_twice(play, condition, told):
    pack = sword(f"""
        state: {{one: {{ACT, duration: 100, conditions: {{expression: {condition}}}}}}}
        combo: {{one: {{LEFT}}}}
    """)
    assert events(play(pack, "at: 0, click: LEFT"), "refused", "message") == [(0, told)]


def test_force_interrupts_and_auto_follows_the_end(play):
    pack = sword("""
        state:
          dive: {ACT, duration: 1000}
          land: {ACT, duration: 100, conditions: {expression: self.isOnGround()}}
          rise: {ACT, duration: 100}
        combo: {dive: {LEFT, derive: {land: {input: {type: FORCE}, derive: {rise: {input: {type: AUTO}}}}}}}
    """)
    frames = play(pack, "at: 0, set: {on_ground: false}, click: LEFT", "at: 300, set: {on_ground: true}")
    assert events(frames, "enter", "state", "cause") == [
        (0, "dive", "input"),
        (300, "land", "force"),
        (400, "rise", "auto"),
    ]


def test_a_force_cycle_stops_sixteen_deep(play):
    pack = sword("""
        state: {start: {ACT, duration: 100}, a: {ACT, duration: 100}, b: {ACT, duration: 100}}
        combo: {start: {LEFT, derive: {a: {input: {type: FORCE}, derive: {b: {input: {type: FORCE}, goto: a}}}}}}
    """)
    frames = play(pack, "at: 0, click: LEFT", until="1t")
    assert len(entered(frames[1:])) == 16


@pytest.mark.parametrize(("fresh", "begins", "ends"), [("false", 0, 200), ("true", 150, 600), ("true", 200, 200)])
def test_move_cancel(play, fresh, begins, ends):
    pack = sword(f"""
        state: {{cut: {{ACT, duration: 600, move_cancel: 200, move_cancel_fresh_input: {fresh}}}}}
        combo: {{cut: {{LEFT}}}}
    """)
    assert events(play(pack, "at: 0, click: LEFT", f"at: {begins}, set: {{speed: 0.2}}"), "leave") == [(ends,)]


def looping(loop, speed=2, body="var.log.add(chronos_execution_index)"):
    execute = f'{{beat: {{expression: "{body}", loop: {{{loop}}}}}}}'
    text = f"\nstate: {{spin: {{ACT, duration: 1000, speed: {speed}, execute: {execute}}}}}\ncombo: {{spin: {{LEFT}}}}"
    return sword(text, "action: {init: 'var.log = []'}")


@pytest.mark.parametrize(
    ("loop", "times"),
    [
        ("count: 5, interval: 50", [0, 50, 100]),
        ("count: 5, interval: 50, catch_up: SKIP_MISSED", [0, 50, 100]),
        ("count: 5, interval: 50, catch_up: RUN_MISSED", [0, 50, 100, 150, 200]),
        ("count: 5, interval: 50, catch_up: RUN_MISSED, max_per_tick: 2", [0, 50, 50, 100, 100]),
        ("count: 9, interval: 200, time_domain: REAL", [0, 200, 400]),
    ],
)
def test_loops_catch_up(play, loop, times):
    frames = play(looping(loop), "at: 0, click: LEFT")
    assert events(frames, "execute") == [(ms,) for ms in times]
    assert frames[-1]["vars"]["log"] == list(range(len(times)))


def test_a_state_makes_at_most_32_calls_a_tick(play):
    steps = ", ".join(f"s{number}: {{expression: self.bounce()}}" for number in range(40))
    pack = sword(f"\nstate: {{cut: {{ACT, duration: 200, execute: {{{steps}}}}}}}\ncombo: {{cut: {{LEFT}}}}")
    assert events(play(pack, "at: 0, click: LEFT"), "execute") == [(0,)] * 32 + [(50,)] * 8


@pytest.mark.parametrize(
    ("policy", "errors", "ends"), [("CANCEL_LOOP", 1, 1000), ("CONTINUE", 3, 1000), ("END_STATE", 1, 0)]
)
def test_on_error(play, policy, errors, ends):
    frames = play(looping(f"count: 3, interval: 100, on_error: {policy}", 1, "throw 'no'"), "at: 0, click: LEFT")
    assert [found[1:] for found in events(frames, "error", "file", "line")] == [("controllers/sword.yml", 2)] * errors
    assert events(frames, "leave") == [(ends,)]


def test_a_speed_that_is_not_above_zero_is_an_error_and_the_state_still_ends(play):
    pack = sword("\nstate: {cut: {ACT, duration: 100, speed: self.getLevel()}}\ncombo: {cut: {LEFT}}")
    frames = play(pack, "at: 0, click: LEFT")
    assert events(frames, "error", "message") == [(0, "the speed is 0, but must be above 0")]
    assert events(frames, "leave") == [(100,)]


def test_a_condition_that_asks_for_its_own_state_is_stopped(play):
    condition = "self.tryEnterState('cut'); self.tryEnterState('cut'); false"
    pack = sword(
        f'\nstate: {{cut: {{ACT, duration: 100, conditions: {{expression: "{condition}"}}}}}}\ncombo: {{cut: {{LEFT}}}}'
    )
    frames = play(pack, "at: 0, click: LEFT")
    assert events(frames, "error")
    assert entered(frames) == []


DEFENCE = sword(
    """
    state:
      roll: {ACT, duration: 500, windows: {invincible: {start: 100, end: 200, invincible_tag_duration: 400}}}
      brace: {ACT, duration: 500, windows: {super_armor: {start: 0, end: 200}}}
      stun: {ACT, duration: 900, cooldown: {enable: true, time: 5000, group: stun}}
      counter: {ACT, duration: 50, conditions: {expression: self.isInvincibleTag()}}
    combo: {roll: {DODGE}, brace: {RIGHT}, counter: {LEFT}}
    """,
    "action: {damage: var.blows += 1}",
)


def test_invincibility_runs_one_tick_behind_its_window(play):
    frames = play(DEFENCE, "at: 0, press: dodge", "at: 100, hurt: 1, every: 50, times: 5")
    assert [dodged for _, dodged in events(frames, "hurt", "dodged")] == [False, True, True, True, False]
    assert (frames[-1]["health"], frames[-1]["vars"]) == (18, {"blows": 2})


@pytest.mark.parametrize(("at", "counters"), [(550, True), (600, False)])
def test_the_tag_lasts_from_the_blow(play, at, counters):
    frames = play(DEFENCE, "at: 0, press: dodge", "at: 200, hurt: 1", f"at: {at}, click: LEFT")
    assert ((at, "counter") in entered(frames)) == counters


def test_control_yields_to_super_armour_and_ignores_cooldowns(play):
    frames = play(
        DEFENCE,
        "at: 0, click: RIGHT",
        "at: 200, control: {state: stun, for: 100}, every: 50, times: 2",
        "at: 500, try_state: stun",
    )
    assert events(frames, "refused", "reason") == [(200, "super_armor")]
    assert events(frames, "leave", "state") == [(250, "brace"), (350, "stun"), (1400, "stun")]


def test_force_from_root_takes_the_node_so_that_the_combo_goes_on(play):
    pack = sword(
        """
        state:
          one: {ACT, duration: 400, conditions: {expression: self.isFlying()}, windows: {derive: {start: 0, end: 400}}}
          two: {ACT, duration: 100}
        combo: {one: {LEFT, derive: {two: {LEFT}}}}
        """,
        "action: {damage: self.forceEnterStateFromRoot('one')}",
    )
    assert entered(play(pack, "at: 0, hurt: 1", "at: 100, click: LEFT")) == [(0, "one"), (100, "two")]


def test_charge_time_is_live_and_then_frozen(play):
    pack = sword("""
        state:
          draw: {ACT, duration: 300, speed: 0.5, charge: true,
                 execute: {a: {at: 100, expression: var.live = self.getChargeTime()}}}
          loose: {ACT, duration: 300, execute: {a: {at: 200, expression: var.frozen = self.getChargeTime()}}}
        combo: {draw: {LEFT, derive: {loose: {input: {type: AUTO}}}}}
    """)
    assert play(pack, "at: 0, click: LEFT")[-1]["vars"] == {"live": 200, "frozen": 600}


def test_a_handler_is_recorded(play):
    pack = sword("""
        state: {cut: {ACT, duration: 50, execute: {a: {handler: "rpg:wave", args: {power: 2}}}}}
        combo: {cut: {LEFT}}
    """)
    assert events(play(pack, "at: 0, click: LEFT"), "call", "function", "args") == [(0, "rpg:wave", [{"power": 2}])]


def test_reloading_another_pack_cancels_the_state_and_plays_the_new_one(play):
    pack = sword("\nstate: {cut: {ACT, duration: 500, cooldown: {enable: true, time: 900}}}\ncombo: {cut: {LEFT}}")
    newer = pack.replace("--- ", "--- next/").replace("500", "100")
    frames = play(pack + newer, "at: 0, click: LEFT", "at: 100, reload: next", "at: 200, click: LEFT")
    assert events(frames, "leave", "cause") == [(100, "reload"), (300, "end")]
