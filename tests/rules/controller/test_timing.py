from support.controller_rules import assert_marks


def test_a_real_time_step_is_measured_in_real_time(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      slow: {$move, speed: 0.5, execute: {hit: {at: 1200, expression: "1", loop: {count: 1, time_domain: REAL}}}}
      fast:
        {$move, speed: 2, execute: {
          hit: {at: 301, expression: "1", loop: {count: 1, time_domain: REAL}}}} #! execute-after-end @ hit
      varies: {$move, speed: self.getLevel(), execute: {hit: {at: 900, expression: "1",
        loop: {count: 1, time_domain: REAL}}}}
    """
    assert_marks(tmp_path, pack)


def test_a_loop_may_end_on_the_last_moment(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      fits: {$move, execute: {hit: {expression: "1", loop: {count: 4, interval: 200}}}}
      over: {$move, execute: {hit: {at: 1, expression: "1", loop: {count: 4, interval: 200}}}} #! loop-past-end
      late: {$move, execute: {hit: {at: 700, expression: "1", loop: {count: 4, interval: 200}}}} #! execute-after-end
    """
    assert_marks(tmp_path, pack)


def test_a_window_gets_one_diagnostic(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      reversed: {$move, windows: {invincible: {start: 900, end: 800}}} #! window-order @ invincible
      late: {$move, windows: {invincible: {start: 700, end: 710}}} #! window-after-end
    """
    assert_marks(tmp_path, pack)


def test_invincible_length_is_real_time_over_joined_ranges(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      fast: {$move, speed: 2, windows: {invincible: {start: 0, end: 80}}} #! short-invincible
      slow: {$move, speed: 0.5, windows: {invincible: {start: 0, end: 30}}}
      joined: {$move, windows: {invincible: {ranges: [{start: 30, end: 60}, {start: 0, end: 30}]}}}
    """
    assert_marks(tmp_path, pack)


def test_a_constant_script_has_the_limits_of_its_number(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      still: {$move, speed: "0"} #! bad-value
      ready: {$move, cooldown: {enable: true, time: "-1"}} #! bad-value
      blank: {controller: main, state_name: act, duration: " "} #! bad-value
      word: {controller: main, state_name: act, duration: "true"} #! wrong-type
      negative:
        controller: main
        state_name: act
        duration: "-5" #! bad-value
        windows: {cancel: {start: 0, end: 100}}
      quoted: {controller: main, state_name: act, duration: "50",
        windows: {cancel: {start: 60, end: 90}}} #! window-after-end
    """
    assert_marks(tmp_path, pack)
