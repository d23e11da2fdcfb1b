from support.controller_rules import assert_marks


def test_only_inherited_scripts_may_name_the_states_of_heirs(tmp_path):
    pack = """
    --- controllers/base.yml
    setting: {$hero, action: {damage: "self.tryEnterState('parry')"}} #! unknown-state @ 'parry'
    state:
      guard: {$move, execute: {go: {expression: "self.tryEnterState('parry')"}}}
      dodge: {$move, execute: {go: {expression: "self.tryEnterState('gaurd')"}}} #! unknown-state -> guard
    --- controllers/heir.yml
    setting: {$hero, extends: base}
    state:
      parry: {$move}
    --- controllers/other.yml
    setting: {$hero, extends: base}
    """
    assert_marks(tmp_path, pack)


def test_an_unreadable_heir_may_have_the_state(tmp_path):
    pack = """
    --- controllers/base.yml
    setting: {$hero}
    state:
      guard: {$move, execute: {go: {expression: "self.tryEnterState('parry')"}}}
    --- controllers/heir.yml
    setting: {$hero, extends: base}
    state: parry: 1 #! yaml-syntax
    --- controllers/stranger.yml
    setting: {$hero}
    state:
      guard: {$move, execute: {go: {expression: "self.tryEnterState('parry')"}}} #! unknown-state
    """
    assert_marks(tmp_path, pack)


def test_a_state_is_used_by_an_heir_or_by_what_a_mistake_hides(tmp_path):
    pack = """
    --- controllers/base.yml
    setting: {$hero, action: {damage: "self.tryEnterState('hurt'"}} #! script-syntax
    state:
      roll: {$move}
      hurt: {$move}
      slash: {$move}
      thrust: {$move}
      forgotten: {$move} #! unused-state
    combo:
      slahs: #! unknown-state -> slash
        input: $left
        derve: {thrust: {input: $left}} #! unknown-key
    --- controllers/heir.yml
    setting: {$hero, extends: base}
    combo: {roll: {input: $left}}
    --- controllers/computed.yml
    setting: {$hero, action: {damage: "self.tryEnterState('hit' + self.getLevel())"}}
    state: {hit1: {$move}}
    """
    assert_marks(tmp_path, pack, unmarked=())
