from support.controller_rules import assert_marks


def test_goto_looks_back_within_its_tree(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {one: &s {$move, $derive}, second: *s, three: *s, four: *s, five: *s}
    combo:
      one:
        input: $left
        derive:
          second: {input: $left, derive: {three: {input: $left, goto: second}}}
          four: {input: $right, goto: secnd} #! bad-goto -> second
          five: {input: $jump, goto: one} #! bad-goto
      four: {input: $right, derive: {five: {input: $left, goto: three}}} #! bad-goto
    """
    assert_marks(tmp_path, pack)


def test_goto_to_a_broken_or_misspelt_node_is_not_blamed(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {one: &s {$move, $derive}, second: *s, three: *s, four: *s, five: *s}
    combo:
      one:
        input: $left
        derive:
          secnd: {input: $left} #! unknown-state
          three: LEFT #! wrong-type
          four: {input: $right, goto: second}
          five: {input: $jump, goto: three}
    """
    assert_marks(tmp_path, pack)


def test_the_default_chain_is_needed_only_beside_other_chains(tmp_path):
    pack = """
    --- controllers/none.yml
    setting: {$hero, default_combo_chain: ground}
    --- controllers/skills.yml
    setting: {$hero} #! unknown-chain
    state: {slash: {$move}}
    combo_chains: {skill: {slash: {input: {type: AUTO}}}}
    --- controllers/named.yml
    setting: {$hero, default_combo_chain: combo} #! unknown-chain -> legacy
    state: {slash: {$move}}
    combo: {slash: {input: $left}}
    """
    assert_marks(tmp_path, pack)


def test_a_broken_buffer_size_is_not_compared(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero, input_buffer: {max_size: "4"}} #! wrong-type
    state: {slash: {$move}}
    combo: {slash: {input: {mode: SEQUENCE, time_window: 300, inputs: [&l $left, *l, *l, *l]}}}
    """
    assert_marks(tmp_path, pack)
