from support.controller_rules import assert_marks


def test_key_ids_need_a_keybinding_file(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state: {roll: {$move}}
    combo:
      roll: {input: {mode: OR, inputs: [$jump, {type: KEY_HOLD, value: dodge}]}} #! unknown-key-id @ dodge
    """
    assert_marks(tmp_path, pack)


def test_slots_are_registered_and_start_only_skill_roots(tmp_path):
    pack = """
    --- keybinding.yml
    keys:
      dodge: ctrl #! unknown-physical-key -> LEFT_CONTROL
      skill1: R
    skill_slots: [skill1, doge] #! unknown-key-id -> dodge
    --- controllers/a.yml
    setting: {$hero}
    state: {draw: {$move, $derive}, cut: {$move}}
    combo:
      cut: {input: {type: KEY_PRESS, value: R}} #! unknown-key-id -> skill1
    combo_chains:
      skill:
        draw:
          input: {type: KEY_HOLD, value: skill1} #! skill-key-in-combo
          derive:
            cut: {input: {type: KEY_HOLD_RELEASE, value: skill1}} #! skill-key-in-combo
    """
    assert_marks(tmp_path, pack)
