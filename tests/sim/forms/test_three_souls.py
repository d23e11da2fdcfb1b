"""The example pack as a whole."""

from hypothesis import given, settings
from hypothesis import strategies as st

from chronos_cli import api
from chronos_cli.scenario.forms_coverage import coverable, covered_by
from chronos_cli.sim.session import Session
from chronos_cli.sim.setup import start_world
from support.cli import chronos
from support.forms import SOULS, play, souls
from support.playing import events
from support.steps import step

PACK = api.load(SOULS)
INPUTS = [
    *(("attack", word) for word in ("normal", "up", "down")),
    *(("cast", word) for word in ("soul", "spirit1", "spirit2")),
    *(("switch_form", slot) for slot in range(3)),
    *((kind, "Plume") for kind in ("equip", "unequip")),
    *((kind, True) for kind in ("dash", "parry", "reload")),
    ("unlock", "SoulAwakening"),
    ("hurt", {"amount": 3, "from": "knight"}),
]
TICKS = st.lists(st.sampled_from([None] * 30 + INPUTS), min_size=40, max_size=120)


def test_it_is_silent_and_its_scripts_pass():
    assert api.validate(PACK) == []
    assert chronos("simulate", SOULS).code == 0


def test_its_scripts_cover_every_form_attack_and_skill():
    frames = (frame for scenario in PACK.scenarios for frame in Session(PACK, scenario).frames())
    reached = {item for frame in frames for item in covered_by(frame)}
    assert reached == {(kind, name) for kind, name, _ in coverable(PACK.forms)}
    assert len(reached) == 3 + 4 * 6 + 9


def test_reload_lists_forms_and_their_changes(tmp_path):
    new = souls(tmp_path / "new", [("skills/sky-step.yml", "Cost: 40", "Cost: 35")])
    report = chronos("reload", new, "--against", souls(tmp_path / "old"), "--format", "json").json
    assert report["registered"]["forms"] == ["DeathForm", "EarthForm", "SkyForm"]
    assert [(each["path"], each["old"], each["new"]) for each in report["changes"]] == [(["resourceCost"], 40, 35)]


def test_a_fourth_form_needs_only_data(tmp_path):
    pack = souls(
        tmp_path,
        [("forms.yml", "DeathForm]", "DeathForm, 水魂]")],
        """
        --- forms/water.yml
        {formId: 水魂, defaultWeapon: 长鞭, soulSkill: Wave, spiritSkill1: SkyStep, spiritSkill2: StoneArmor}
        --- weapons/whip.yml
        {weaponId: 长鞭, formId: 水魂, baseDamage: 7, comboWindow: 300, attack1Anim: sky_1, attack2Anim: sky_2,
         attack3Anim: sky_3, airAttackAnim: sky_air, upAttackAnim: sky_up, downAttackAnim: sky_down,
         durations: {attack1: 200, attack2: 200, attack3: 200, air: 200, up: 200, down: 200},
         hitBoxConfig: [{attack: attack1, start: 100, end: 150, reach: 6, width: 1}]}
        --- skills/wave.yml
        {skillId: Wave, resourceType: SoulPower, resourceCost: 80, castAnimation: cast_soul, castDuration: 200,
         effectType: Melee, effectParams: {radius: 6, damage: 30, knockback: 4}}
        """,
    )
    assert api.validate(api.load(pack)) == []
    frames = play(
        pack, "at: 0, switch_form: 3, attack: normal", "at: 300, cast: soul", targets="{name: a, distance: 5}"
    )
    assert events(frames, "hit", "damage") == [(100, 7), (500, 30)]
    assert (frames[-1]["form"], frames[-1]["weapon"], frames[-1]["targets"]["a"]["distance"]) == ("水魂", "长鞭", 9)


def run(simulation, ticks):
    return [simulation.step([step(*each)] if each else []).to_json() for each in ticks]


@settings(max_examples=25, deadline=None)
@given(TICKS, TICKS, TICKS)
def test_a_fork_goes_its_own_way_and_resources_stay_in_bounds(start, detour, rest):
    scenario = next(each for each in PACK.scenarios if each.file.endswith("death-skills.yml"))
    whole = run(start_world(PACK, scenario), start + rest)
    simulation = start_world(PACK, scenario)
    run(simulation, start)
    twin = simulation.copy()
    run(simulation.copy(), detour)
    assert run(simulation, rest) == run(twin, rest) == whole[len(start) :]
    assert all(0 <= amount <= 100 for frame in whole for amount in frame["resources"].values())
