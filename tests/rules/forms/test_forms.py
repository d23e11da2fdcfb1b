"""One mistake in the files of forms gives one diagnostic, in its place."""

import json
import re

import pytest

from chronos_cli import api
from support.forms import SOULS, play, souls
from support.playing import events

BLADE, STEP, DEATH = "weapons/sky-blade.yml", "skills/sky-step.yml", "forms/death.yml"


def found(pack):
    """The rule, the text under the caret and the suggestion of each diagnostic."""
    loaded = api.load(pack)
    lines = {
        document.text.file: (pack / path).read_text(encoding="utf-8").splitlines()
        for path, document in loaded.documents.items()
    }
    return [
        (each.rule, lines[span.file][span.line - 1][span.column - 1 : span.end_column - 1], each.suggestion)
        for each in api.validate(loaded)
        for span in [each.span]
    ]


@pytest.mark.parametrize(
    ("path", "old", "new", "rule", "text", "suggestion"),
    [
        ("forms.yml", "id: souls", "id: soul", "unknown-client", "soul", "souls"),
        ("forms.yml", "controller: main", "controller: mian", "unknown-sub-controller", "mian", "main"),
        ("forms.yml", "EarthForm", "ErthForm", "unknown-form", "ErthForm", "EarthForm"),
        ("forms.yml", "start: 100", "start: 120", "bad-value", "120", None),
        ("forms.yml", "max: 100", "max: full", "wrong-type", "full", None),
        (BLADE, "formId: SkyForm", "formId: SkyFrom", "unknown-form", "SkyFrom", "SkyForm"),
        (BLADE, "sky_air", "sky_aer", "unknown-client-state", "sky_aer", "sky_air"),
        (BLADE, "attack1: 250, attack2: 250, ", "", "missing-key", "durations", None),
        (BLADE, "attack1: 250", "attack1: soon", "wrong-type", "soon", None),
        (BLADE, "type: launch", "type: lanch", "unsimulated-effect", "lanch", "launch"),
        ("weapons/death-scythe.yml", "[mark,", "[makr,", "unsimulated-effect", "makr", "mark"),
        (DEATH, "switchDuration: 300", "", "missing-key", "switchAnimation", None),
        (DEATH, "Backlash", "Backlsh", "unknown-skill", "Backlsh", "Backlash"),
        (DEATH, "Backlash", "EarthWrath", "wrong-resource", "EarthWrath", None),
        ("charms/plume.yml", "FeatherFan", "EarthMaul", "weapon-form-mismatch", "EarthMaul", None),
        (STEP, "Cost: 40", "Cost: 101", "unaffordable-skill", "101", None),
        (STEP, "distance: 4", "distnce: 4", "missing-effect-param", "effectParams", None),
        (STEP, "distance: 4", "distance: ~", "missing-effect-param", "effectParams", None),
        (STEP, "distance: 4", "distance: far", "wrong-type", "far", None),
        (STEP, "direction: up", "direction: upp", "unsimulated-effect", "upp", "up"),
        (STEP, "Mobility", "Mobilty", "bad-value", "Mobilty", "Mobility"),
    ],
)
def test_one_mistake(tmp_path, path, old, new, rule, text, suggestion):
    assert found(souls(tmp_path, [(path, old, new)])) == [(rule, text, suggestion)]


@pytest.mark.parametrize(
    ("times", "rule"), [("start: 90, end: 60", "window-order"), ("start: 300, end: 400", "window-after-end")]
)
def test_a_hit_box_that_never_hits(tmp_path, times, rule):
    assert [each[0] for each in found(souls(tmp_path, [(BLADE, "start: 50, end: 100", times)]))] == [rule]


@pytest.mark.parametrize("path", ["forms.yml", BLADE, STEP, DEATH, "client/souls.yml"])
def test_an_unreadable_file_silences_what_depends_on_it(tmp_path, path):
    assert [each[0] for each in found(souls(tmp_path, files=f"--- {path}\na: [\n"))] == ["yaml-syntax"]


def test_optional_keys_may_be_left_empty(tmp_path):
    edits = [
        (DEATH, "unlockCondition: SoulAwakening", "unlockCondition: null"),
        (BLADE, "Multipliers: {attack1: 1,", "Multipliers: {attack1: ~,"),
    ]
    pack = api.load(souls(tmp_path, edits))
    assert api.validate(pack) == []
    assert pack.forms.weapons["SkyBlade"].attacks["attack1"].damage == 8


def test_a_resource_left_empty_cannot_pay(tmp_path):
    pack = souls(tmp_path, [("forms.yml", "{max: 100, start: 100, perHit: 5}", "")])
    assert found(pack) == [("unaffordable-skill", "100", None)] * 3


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("form: Sky", ("unknown-form", "Sky", "SkyForm")),
        ("form: SkyForm\ntimeline: [{at: 0, switch_form: 3}]", ("unknown-form", "3", None)),
        ("form: SkyForm\ntimeline: [{at: 0, equip: Plum}]", ("unknown-charm", "Plum", "Plume")),
        ("form: SkyForm\ntimeline: [{at: 0, unlock: Awakening}]", ("unknown-ability", "Awakening", "SoulAwakening")),
    ],
)
def test_names_in_a_script(tmp_path, script, expected):
    assert found(souls(tmp_path, files=f"--- scripts/a.yml\n{script}\n")) == [expected]


@pytest.mark.parametrize("named_by", ["forms.yml", "a controller", "nothing"])
def test_the_model_gives_durations_and_is_checked(tmp_path, named_by):
    clips = re.findall(r"animation: ([\w-]+)", (SOULS / "client/souls.yml").read_text(encoding="utf-8"))
    animations = {clip: {"animation_length": 0.5, "loop": clip == "idle"} for clip in clips if clip != "cast-step"}
    files = f"--- models/hero.animation.json\n{json.dumps({'animations': animations})}\n"
    edits = [(BLADE, "attack1: 250, ", ""), ("client/souls.yml", "sky-1,", "sky-1, speed: 2,")]
    if named_by == "forms.yml":
        edits.append(("forms.yml", "slots:", "model: hero\nslots:"))
    elif named_by == "a controller":
        files += "--- controllers/plain.yml\nsetting: {client_controller_id: souls, model: hero}\n"
    pack = souls(tmp_path, edits, files)
    assert [each[:2] for each in found(pack)] == [("unknown-animation", "cast-step")]
    assert api.load(pack).forms.weapons["SkyBlade"].attacks["attack1"].duration == 250


@pytest.mark.parametrize(
    "other",
    [
        "--- models/wolf.animation.json\n{}",
        "--- controllers/pet.yml\nsetting: {client_controller_id: pet, model: hero}\n"
        "--- client/pet.yml\nmain: {initial_state: sit, states: {sit: {animation: sit}}}",
    ],
)
def test_a_model_that_may_be_anothers_is_not_taken(tmp_path, other):
    files = f"--- models/hero.animation.json\n{json.dumps({'animations': {'sit': {}}})}\n{other}\n"
    assert found(souls(tmp_path, files=files)) == []


def test_without_models_a_scripts_clips_give_the_duration(tmp_path):
    pack = souls(tmp_path, [(BLADE, "attack1: 250, ", "")])
    assert [each.severity for each in api.validate(api.load(pack))] == ["info"]
    assert events(play(pack, "at: 0, attack: normal", more="clips: {sky-1: 350}"), "leave") == [(350,)]
    (pack / "models").mkdir()
    assert [each.severity for each in api.validate(api.load(pack))] == ["error"]
