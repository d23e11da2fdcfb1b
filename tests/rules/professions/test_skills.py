from support.controller_rules import assert_marks


def test_skills_are_in_both_lists(tmp_path):
    pack = """
    --- keybinding.yml
    keys: {one: R, two: G}
    skill_slots: [one, two]
    --- professions/common.yml
    schema_version: 1
    id: chronos:common
    display_name: Common
    controllers: {allowed: []}
    skills:
      allowed:
        - rpg:slahs #! unknown-skill -> rpg:slash
        - rpg:whirlwind #! unknown-skill
      loadout: {one: {skill: "rpg:slash"}, two: {skill: "rpg:whirlwind"}}
      definitions:
        rpg:slash: {routes: {}}
        rpg:iai: {routes: {}} #! unknown-skill
    """
    assert_marks(tmp_path, pack)


def test_every_fault_of_a_route(tmp_path):
    pack = """
    --- controllers/sword.yml
    setting: {$hero}
    state: {draw: &s {$move}, cut: *s}
    combo: {draw: {input: $left, derive: {cut: {input: {type: AUTO}}}}}
    --- controllers/heir.yml
    setting: {$hero, extends: sword}
    --- controllers/bow.yml
    setting: {$hero}
    --- professions/common.yml
    schema_version: 1
    id: chronos:common
    display_name: Common
    controllers: {allowed: [sword, heir]}
    skills:
      allowed: ["rpg:a"]
      definitions:
        rpg:a:
          routes:
            swrod: {chain: legacy, entry: draw} #! bad-route -> sword @ swrod
            bow: {chain: legacy, entry: draw} #! bad-route @ bow
            heir: {chain: legacy, entry: draw} #! bad-route @ legacy
            sword: {chain: legacy, entry: cut} #! bad-route -> draw @ cut
            "*": {chain: missing, entry: draw} #! bad-route
    """
    assert_marks(tmp_path, pack)
