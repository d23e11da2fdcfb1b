from support.controller_rules import assert_marks


def test_an_heir_shares_the_default_cooldown_with_its_parent(tmp_path):
    pack = """
    --- controllers/base.yml
    setting: {$hero}
    state:
      roll: {$move, cooldown: {enable: true, time: 500}}
    --- controllers/heir.yml
    setting: {$hero, extends: base}
    state:
      smash: {$move, cooldown: {enable: true, time: 500, group: "-"}} #! shared-default-cooldown @ cooldown
    --- controllers/grandchild.yml
    setting: {$hero, extends: heir}
    --- controllers/replacing.yml
    setting: {$hero, extends: base}
    state:
      roll: {$move, cooldown: {enable: true, time: 900}}
    """
    assert_marks(tmp_path, pack)


def test_a_misspelt_key_is_the_only_fault_of_its_cooldown(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      roll: {$move, cooldown: {enable: true, time: 500}}
      hop: {$move, cooldown: {enable: true, time: 500, grup: legs}} #! unknown-key
      kick: {$move, cooldown: {enable: true, tiem: 500, group: legs}} #! unknown-key
      spin: {$move, cooldown: {enable: true, group: legs}} #! cooldown-without-time
    """
    assert_marks(tmp_path, pack)


def test_a_group_is_reported_once_a_file_and_may_come_from_an_heir(tmp_path):
    pack = """
    --- controllers/base.yml
    setting: {$hero}
    state:
      roll: {$move, conditions: {blocked_group: [attack, atack]}} #! unknown-group -> attack @ atack
      hop: {$move, conditions: {blocked_group: atack}}
    --- controllers/heir.yml
    setting: {$hero, extends: base}
    state:
      slash: {$move, group: attack}
    """
    assert_marks(tmp_path, pack)


def test_release_differences_that_have_a_rule_are_told_when_it_is_off(tmp_path):
    pack = """
    --- chronos.toml
    ignore = ["shared-default-cooldown", "bad-goto"]
    --- controllers/a.yml
    setting: {$hero}
    state:
      slash: {$move, $derive, cooldown: {enable: true, time: 500}}
      thrust: {$move, cooldown: {enable: true, time: 500}} #! version-dependent
    combo:
      slash: {input: $left, derive: {thrust: {input: $left, goto: slash}}} #! version-dependent
    """
    assert_marks(tmp_path, pack)
