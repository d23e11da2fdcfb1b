from support.controller_rules import assert_marks


def test_times_under_a_tick(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      seconds: {controller: main, state_name: act, duration: 1.1} #! wrong-unit -> 1100
      ticks: {$move, cooldown: {enable: true, group: a, time: 49}} #! wrong-unit @ 49
      tick: {controller: main, state_name: act, duration: 50}
      nothing: {$move, cooldown: {enable: true, group: b, time: 0}}
      disabled: {$move, cooldown: {enable: false, time: 4}}
    """
    assert_marks(tmp_path, pack)
