from support.controller_rules import assert_marks


def test_an_assignment_is_suspicious_only_as_a_condition(tmp_path):
    pack = """
    --- controllers/a.yml
    setting:
      $hero
      action:
        init: |
          var.a = 1
          if (var.a = 2) { self.bounce() } #! suspicious-script @ var.a = 2
          if (var.a) { self.bounce() } else if (self.isOp()) { self.bounce() } #! suspicious-script
          var.a = !!var.a #! suspicious-script
          var b = 1 #! suspicious-script
          var.a = null #! suspicious-script -> none @ null
    state:
      slash: {$move, conditions: {expression: "self.isOp() && var.a = 1"}} #! suspicious-script
    """
    assert_marks(tmp_path, pack)
