from support.controller_rules import assert_marks


def test_links_and_windowed_force_need_a_derive_window(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {one: {$move, $derive}, two: &s {$move}, three: *s, four: *s}
    combo:
      one:
        input: $left
        derive:
          two:
            input: $right
            derive:
              four: {input: {type: FORCE}, force_window: derive} #! no-derive-window
          three:
            input: $left
            goto: two #! no-derive-window
            back: true #! no-derive-window
    """
    assert_marks(tmp_path, pack)


def test_a_faulty_derive_window_is_not_also_missing(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      one: {$move, windows: {derive: {start: 100}}} #! missing-key
      two: {$move, windows: {derve: {start: 100, end: 200}}} #! unknown-key
      three: {$move, windows: {derive: {ranges: []}}}
    combo:
      one: {input: $left, back: true}
      two: {input: $right, back: true}
      three: {input: $jump, back: true} #! no-derive-window
    """
    assert_marks(tmp_path, pack)


def test_auto_and_force_siblings_shadow_their_own_kind(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      one: {$move, $derive, group: attack}
      blocked: {$move, conditions: {blocked_group: attack}}
      two: &s {$move}
      three: *s
      four: *s
      five: *s
    combo:
      one:
        input: $left
        derive:
          blocked: {input: {type: AUTO}}
          two: {input: {type: AUTO}} #! shadowed-branch
          three: {input: {type: FORCE}, force_window: derive}
          four: {input: {type: FORCE}}
          five: {input: {type: FORCE}, force_window: derive} #! shadowed-branch
    """
    assert_marks(tmp_path, pack)


def test_a_child_is_blocked_only_by_the_group_of_its_parent(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      one: {$move, $derive, group: attack}
      two: {$move, $derive}
      blocked: {$move, conditions: {blocked_group: attack}}
      plain: {$move}
    combo:
      one: {input: $left, derive: {blocked: {input: &l $left}, plain: {input: *l}}}
      two: {input: $right, derive: {blocked: {input: *l}, plain: {input: *l}}} #! shadowed-branch
    """
    assert_marks(tmp_path, pack)


def test_a_root_that_can_cancel_the_earlier_tree_is_reachable(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {one: {$move, $derive}, two: {$move, buffer_at: 300},
      three: &s {$move}, four: *s}
    combo:
      one: {input: &l $left, derive: {two: {input: *l}}}
      three: {input: *l}
      four: {input: *l} #! shadowed-branch
    combo_chains:
      skills: {three: {input: *l}, four: {input: *l}}
    """
    assert_marks(tmp_path, pack)


def test_joined_inputs_are_shadowed_only_when_wholly_covered(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {a: &s {$move}, b: *s, c: *s, d: *s, e: *s, f: *s, g: *s, h: *s}
    combo:
      a: {input: {mode: SEQUENCE, time_window: 200, inputs: [&j $jump, &l $left]}}
      b: {input: {mode: SEQUENCE, time_window: 300, inputs: [*j, *l]}}
      c: {input: {mode: SEQUENCE, time_window: 300, inputs: [*j, *l]}} #! shadowed-branch
      d: {input: *l}
      e: {input: {mode: AND, inputs: [*j, *l]}} #! shadowed-chord
      f: {input: {mode: AND, inputs: [*l, *j]}} #! shadowed-branch
      g: {input: {mode: OR, inputs: [*l, &r $right]}}
      h: {input: *r} #! shadowed-branch
    """
    assert_marks(tmp_path, pack)


def test_a_misspelt_condition_does_not_shadow(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      one: {$move, condition: {expression: self.isSneaking()}} #! unknown-key
      two: {$move, conditions: {expression: true}}
      three: {$move}
    combo:
      one: {input: $left}
      two: {input: $left}
      three: {input: $left} #! shadowed-branch
    """
    assert_marks(tmp_path, pack)


def test_a_force_circle_is_reported_once_unless_a_window_paces_it(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {one: &s {$move, $derive}, two: *s, three: *s, four: *s}
    combo:
      one:
        input: $left
        derive:
          two:
            input: {type: FORCE}
            derive:
              three: {input: {type: FORCE}, goto: two} #! force-loop @ goto
          four: {input: $left, goto: two}
      two: {input: $right, derive: {three: {input: {type: FORCE}, force_window: derive, goto: three}}}
    """
    assert_marks(tmp_path, pack)


def test_a_guard_that_cannot_tell_two_siblings_apart_hides_nothing(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      ghost: {$move, conditions: {blocked_group: [nobody]}}
      plain: {$move, group: busy}
      calm: &calm {$move, conditions: {blocked_group: [busy]}}
      calm2: *calm
      low: &low {$move, conditions: {expression: self.isSneaking()}}
      low2: *low
      dice: &dice {$move, conditions: {expression: math.random() < 0.5}}
      dice2: *dice
      last: {$move}
    combo:
      ghost: {input: $left}
      plain: {input: $left} #! shadowed-branch
      calm: {input: $right}
      calm2: {input: $right} #! shadowed-branch
      low: {input: $right}
      low2: {input: $right} #! shadowed-branch
      dice: {input: $right}
      dice2: {input: $right}
      last: {input: $right}
    """
    assert_marks(tmp_path, pack, unmarked=("unknown-group",))


def test_a_chord_is_shadowed_by_a_move_that_can_be_cancelled_but_not_by_a_conditional_one(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      cut: {$move, windows: {cancel: {start: 400, end: 600}}}
      low: {$move, conditions: {expression: self.isSneaking()}}
      one: {$move}
      two: {$move}
    combo:
      cut: {input: $left}
      low: {input: $right}
      one: {input: {mode: AND, inputs: [$jump, $left]}} #! shadowed-chord
      two: {input: {mode: AND, inputs: [$jump, $right]}}
    """
    assert_marks(tmp_path, pack)
