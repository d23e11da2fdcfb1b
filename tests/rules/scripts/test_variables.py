from support.controller_rules import assert_marks


def test_heirs_write_for_inherited_states_but_do_not_inherit_init(tmp_path):
    pack = """
    --- controllers/base.yml
    setting: {$hero, action: {init: var.rage = var.start}} #! unset-variable @ var.start
    state:
      roll: {$move, speed: var.haste}
      smash: {$move, speed: var.rage} #! unset-variable
    --- controllers/heir.yml
    setting: {$hero, extends: base, action: {init: var.haste = 1; var.start = 1}}
    combo: {roll: {input: $left}, smash: {input: $right}}
    --- controllers/twin.yml
    setting: {$hero, extends: base}
    combo: {smash: {input: $right}}
    """
    assert_marks(tmp_path, pack)


def test_a_script_that_cannot_be_read_silences_only_its_own_names(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero, action: {init: "var.rage = (0"}} #! script-syntax
    state:
      roll: {$move, exectue: {gain: {expression: var.haste = 1}}} #! unknown-key
      smash: {$move, speed: var.rage + var.haste + var.luck + var.luck} #! unset-variable @ var.luck
    """
    assert_marks(tmp_path, pack)


def test_bare_names_last_for_one_script(tmp_path):
    pack = """
    --- controllers/a.yml
    setting:
      $hero
      action:
        init: var.rage = 0; count = 1
        damage: |
          power = chronos_skill_level; power += args[0]
          rage += power #! unset-variable -> var.rage
          self.setFire(count) #! unset-variable
          self.setFire(powr) #! unset-variable -> power
          slef.bounce() #! unset-variable -> self
          var.rage = True #! unset-variable -> true
    state:
      slash: {controller: main, state_name: act, duration: 500ms} #! unset-variable @ ms
    """
    assert_marks(tmp_path, pack)
