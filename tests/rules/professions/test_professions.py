from support.controller_rules import assert_marks


def test_a_misspelt_allowed_controller_is_one_mistake(tmp_path):
    pack = """
    --- controllers/sword.yml
    setting: {$hero}
    --- professions/common.yml
    schema_version: 1
    id: chronos:common
    display_name: Common
    controllers:
      allowed: [swrod] #! unknown-controller -> sword
      default: sword
      router: {triggers: {enable: true, list: {blade: {controller: swrod}}}}
    """
    assert_marks(tmp_path, pack)


def test_the_old_setting_is_read_as_a_profession(tmp_path):
    pack = """
    --- controllers/sword.yml
    setting: {$hero}
    --- setting.yml
    default_controller: sword #! legacy-key
    switch_by_main_hand: {enable: true, path: weapon}
    triggers: #! ignored-triggers
      enable: true
      list: {bow: {controller: bow}} #! unknown-controller
    """
    assert_marks(tmp_path, pack)


def test_triggers_that_are_off_are_not_checked(tmp_path):
    pack = """
    --- professions/common.yml
    schema_version: 1
    id: chronos:common
    display_name: Common
    controllers: {allowed: [], router: {triggers: {enable: false, list: {example: {controller: example}}}}}
    """
    assert_marks(tmp_path, pack)


def test_the_default_profession_applies_when_none_is_set(tmp_path):
    pack = """
    --- setting.yml
    schema_version: 3 #! unknown-profession
    --- professions/mage.yml
    {schema_version: 1, id: "rpg:mage", display_name: Mage, controllers: {allowed: []}}
    """
    assert_marks(tmp_path, pack)


def test_a_misspelt_parent_is_not_unreachable(tmp_path):
    pack = """
    --- controllers/basics.yml
    setting: {$hero}
    --- controllers/spare.yml
    setting: {$hero} #! unreachable-controller
    --- controllers/sword.yml
    setting: {$hero, extends: basic} #! unknown-parent
    --- professions/common.yml
    {schema_version: 1, id: "chronos:common", display_name: Common, controllers: {allowed: [sword]}}
    """
    assert_marks(tmp_path, pack)
