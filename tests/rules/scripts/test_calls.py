from support.controller_rules import assert_marks


def test_declared_functions_are_known_and_counted(tmp_path):
    pack = """
    --- chronos.toml
    [functions]
    "self.takeMana" = ["amount", "reason?"]
    "Quest.finish" = ["id"]
    --- controllers/a.yml
    setting:
      $hero
      action:
        init: |
          self.takeMana(5); Quest.finish('a'); Party.heal()
          self.takeMana() #! wrong-argument-count @ takeMana()
          Quest.finish(1, 2) #! wrong-argument-count
          self.takeMna(5) #! unknown-function -> takeMana @ takeMna
    """
    assert_marks(tmp_path, pack)


def test_calls_on_entities_spreads_and_own_names(tmp_path):
    pack = """
    --- controllers/a.yml
    setting:
      $hero
      action:
        init: |
          for (敌人 in self.getLivingEntitiesInRadius(3)) {
            敌人.setFire() #! wrong-argument-count @ setFire()
          }
          self.dash(...[1, 0])
          type = self.getEntityType(); type.trim()
          var.twice = -> { args[0] * 2 }; twice(1)
          dash(1, 0) #! unknown-function -> self.dash
          range(1, 3) #! unknown-function -> Range
          math.max(1, 2, 3) #! wrong-argument-count
    """
    assert_marks(tmp_path, pack)


def test_client_scripts_have_their_own_functions(tmp_path):
    pack = """
    --- client/hero.yml
    main:
      initial_state: act
      states:
        act:
          animation: act
          onStart: |
            Trail.show(1); self.anything()
            Camera.setThirdPerson() #! wrong-argument-count
          onEnd: "Camera.clearStat()" #! unknown-function -> clearState @ clearStat
    """
    assert_marks(tmp_path, pack)
