import pytest

from support.controller_rules import assert_marks

NEAR, ALL = "self.getNearestLivingEntity(3)", "self.getLivingEntitiesInRadius(3)"


@pytest.mark.parametrize(
    ("script", "mark"),
    [
        (f"{NEAR}.setHelth(1)", "unknown-function -> setHealth"),
        (f"all = {ALL}; for (e in all) {{ e.setHelth(1) }}", "unknown-function -> setHealth"),
        (f"all = {ALL}; all[0].setHelth(1)", "unknown-function -> setHealth"),
        (f"{ALL}.sizee()", "unknown-function -> size"),
        (f"{ALL}.setFire(20)", "unknown-function"),
        (f"{NEAR}.setFire()", "wrong-argument-count"),
        (f"e = {NEAR}; e.sendMessage('hi'); {ALL}.size()", ""),
        (f"e = {NEAR}; e = e.getName(); e.toUpperCase()", ""),
        ("self.addPotionEffect('speeed', 1, 1)", "unknown-potion -> speed"),
        (f"{NEAR}.removePotionEffect('minecraft:slownes')", "unknown-potion -> minecraft:slowness"),
        ("self.hasPotionEffect('Slow') || self.hasPotionEffect('minecraft:SLOWNESS')", ""),
        ("now = self.getState(); now == 'cutt'", "unknown-state -> cut"),
        ("self.getState() == 'poke'", "unknown-state"),
        (f"e = {NEAR}; e.getState() == 'pokee'", "unknown-state"),
        (f"e = {NEAR}; e.getState() == 'poke' || self.getState() == ''", ""),
        ("now = self.getState(); now = 'other'; now == 'other'", ""),
        ("'%player_level%' > 10", "suspicious-script"),
        ("self.getPlaceholder('%mana%') != '%mana%'", ""),
        ("self.getName() == '50% or 60%'", ""),
        ("'self.isSneaking()'", "suspicious-script"),
    ],
)
def test_a_condition(tmp_path, script, mark):
    lines = script.replace("; ", "\n            ")
    pack = f"""
    --- controllers/spear.yml
    setting: {{$hero}}
    state: {{poke: {{$move}}}}
    --- controllers/sword.yml
    setting: {{$hero}}
    state:
      cut:
        controller: main
        state_name: act
        duration: 600
        conditions:
          expression: |
            {lines}{mark and " #! "}{mark}
    """
    assert_marks(tmp_path, pack)
