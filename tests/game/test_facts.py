from chronos_cli.game.facts import Facts


def test_with_motion_changes_just_those_facts():
    facts = Facts(*Facts._fields)
    assert facts.with_motion(1, 2, 3) == facts._replace(speed=1, jumping=2, on_ground=3)
