import pytest

from chronos_cli.editor.completion import completions
from chronos_cli.editor.signatures import call_help
from support.edited_pack import CLIENT, SCRIPT, SWORD

FILE = "controllers/sword.yml"
STATES = ["斩击", "dodge"]


def labels(view, offset):
    return [choice.label for choice in completions(view, offset).choices]


@pytest.fixture(params=["whole", "broken elsewhere", "CRLF"])
def sword(request, typed):
    def view(old, new):
        assert old in SWORD
        text = SWORD.replace(old, new, 1)
        if request.param == "broken elsewhere":
            text = text.replace("    duration: 400", "    duration 400")
        return typed(FILE, text.replace("\n", "\r\n") if request.param == "CRLF" else text)

    return view


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("id: hero", "id: ¦", ["hero"]),
        ("model: knight", "model: k¦", ["knight"]),
        ("controller: main", "controller: ¦", ["main"]),
        ("state_name: swing", "state_name: 'sw¦", ["swing", "roll", "idle"]),
        ("[attack]", "[¦", ["attack"]),
        ("[attack]", "\n        - ¦", ["attack"]),
        ("speed: 2", "group: ¦", ["attack"]),
        ("speed: 2", "charge: ¦", ["true", "false"]),
        ("value: evade}", "value: ¦", ["evade"]),
        ("value: LEFT}", "value: ¦}", ["LEFT", "RIGHT"]),
        ("{start: 300, end: 550}", "{start: 300, ¦", ["end", "ranges"]),
        ("value: LEFT}", "value: LEFT}\n    derive:\n      ¦", STATES),
        ("value: LEFT}", "value: LEFT}\n    derive: {¦}", STATES),
        ("  dodge:\n    input", "  do¦:\n    input", ["dodge"]),
        ("!= '斩击'\"", "!= '¦", STATES),
        ("self.dash(1, 0.5)", "self.tryEnterState('¦')", STATES),
        ("self.dash(1, 0.5)", "if (true) {\n            self.tryEnterState('do¦\n          }", STATES),
        ("self.dash(1, 0.5)", "var.combo = 1 + var.¦", ["spirit", "combo"]),
        ("// 😀", "// self.¦", []),
        ("The first", "The ¦first", []),
        ("duration: 600", "duration: 6¦", []),
        ("  dodge:", "  d¦:", []),
    ],
)
def test_just_what_fits_is_offered(sword, old, new, wanted):
    assert sorted(labels(*sword(old, new))) == sorted(wanted)


@pytest.mark.parametrize(
    ("old", "new", "wanted", "unwanted"),
    [
        ("    group: attack", "    ¦", "cooldown", "duration"),
        ("    group: attack", "    coo¦", "cooldown", "setting"),
        ("    controller: main", "    con¦", "controller", "duration"),
        ("    group: attack", "    cooldown:\n      ¦", "enable", "speed"),
        ("    group: attack", "    cooldown.¦: 1", "enable", "speed"),
        ("\ncombo:", "¦\ncombo:", "combo_chains", "state"),
        ("type: KEY_PRESS", "type: ¦", "MOUSE_CLICK", "LEFT"),
        ("self.dash(1, 0.5)", "self.¦", "dash", "max"),
        ("self.dash(1, 0.5)", "self.da¦sh(math.max(1, 2), 0.5)", "dash", "max"),
        ("self.dash(1, 0.5)", "power = math.m¦", "max", "dash"),
        ("self.dash(1, 0.5)", "for (enemy in x) { en¦", "enemy", "dash"),
        ("init: var.spirit = 0", "init: ¦", "self", "dash"),
    ],
)
def test_keys_words_and_functions(sword, old, new, wanted, unwanted):
    found = labels(*sword(old, new))
    assert wanted in found
    assert unwanted not in found


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("client/hero.yml", CLIENT.replace("cut}", "¦"), "tumble"),
        ("client/hero.yml", CLIENT + "    ¦", "walk"),
        ("client/hero.yml", CLIENT.replace("initial_state: idle", "initial_state: ¦"), "swing"),
        ("client/hero.yml", CLIENT + "  layer: {mask: [¦", "arm"),
        ("scripts/slash.yml", SCRIPT.replace("sword", "¦"), "sword"),
        ("scripts/slash.yml", SCRIPT + "  - {at: 5, press: ¦", "evade"),
        ("scripts/slash.yml", SCRIPT + "  - at: 5\n    ¦", "click"),
        ("scripts/slash.yml", SCRIPT + "  - ¦", "at"),
        ("scripts/slash.yml", SCRIPT.replace("斩击", "¦"), "dodge"),
        ("professions/a.yml", "id: a\ncontrollers:\n  allowed: [¦", "sword"),
        ("controllers/new.yml", "¦", "setting"),
        ("keybinding.yml", "keys:\n  evade: ¦", "LEFT_SHIFT"),
        ("chronos.toml", "dia¦", "dialect"),
        ("chronos.toml", 'ignore = ["unused-state", "¦', "unknown-state"),
        ("chronos.toml", '[severity]\nunused-state = "¦"', "warning"),
    ],
)
def test_every_kind_of_file(typed, name, text, wanted):
    assert wanted in labels(*typed(name, text))


def test_a_name_gets_the_quotes_that_it_needs(typed):
    typed("client/hero.yml", CLIENT.replace("swing", "'on'"))
    view, offset = typed(FILE, SWORD.replace("state_name: swing", "state_name: sw¦ing # old"))
    start, end, choices = completions(view, offset)
    assert (view.text.content[start:end], choices[0].text.strip("'\""), len(choices[0].text)) == ("swing", "on", 4)


@pytest.mark.parametrize(
    ("call", "name", "active"),
    [
        ("self.dash(¦", "dash", 0),
        ("self.dash([1, 2], ¦)", "dash", 1),
        ("self.dash(math.abs(¦", "abs", 0),
        ("fx.glow(1, ¦", "glow", 1),
    ],
)
def test_the_innermost_call_is_explained(typed, call, name, active):
    typed("chronos.toml", '[functions]\n"fx.glow" = ["colour", "ticks"]\n')
    found = call_help(*typed(FILE, SWORD.replace("self.dash(1, 0.5)", call)))
    assert (found.label.partition("(")[0], found.active) == (name, active)


def test_a_controller_is_offered_neither_itself_nor_an_heir_as_its_parent(typed):
    typed("controllers/axe.yml", "setting: {client_controller_id: hero}")
    typed("controllers/heir.yml", "setting: {client_controller_id: hero, extends: sword}")
    assert labels(*typed(FILE, SWORD.replace("model: knight", "extends: ¦"))) == ["axe"]
