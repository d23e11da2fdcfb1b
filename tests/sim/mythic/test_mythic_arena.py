"""MythicMobs skills and mobs in the arena."""

import json

import pytest

from chronos_cli import api
from chronos_cli.scenario.script_data import script_of
from chronos_cli.sim.session import Session
from chronos_cli.sim.state.keys import Keys
from support.arena import arena_pack
from support.packs import write_pack

STILL = {"NoAI": True}


class Fight:
    """A left click on tick 0 casts `A` with power 2, on tick 1. The mob `M` is the target `m`, if there is one."""

    def __init__(self, folder, skills, mobs, steps, ticks, targets, **head):
        files = f"--- mm/Skills/a.yml\n{json.dumps(skills)}\n--- mm/Mobs/a.yml\n{json.dumps(mobs)}"
        write_pack(folder, f'--- chronos.toml\nmythic = "mm"\n{files}')
        arena_pack(folder, {1: "self.castMythicMobSkill('A', 2)"})
        targets = targets or [{"name": "m", "distance": 3, **({"mob": "M"} if mobs else {})}]
        steps = [{"at": 0, "click": "LEFT"}] if steps is None else steps
        script = {"controller": "sword", "arena": {"knockback": 0}, "targets": targets, "timeline": steps, **head}
        (folder / "fight.yml").write_text(json.dumps(script), encoding="utf-8")
        playback = api.simulate(folder / "fight.yml", force=True)
        self.session = Session(playback.pack, playback.scenario)
        self.frames = [self.session.advance().to_json() for _ in range(ticks)]
        self.skipped = list(self.session.world.arena.mythic.skipped)

    def losses(self, name=None):
        """The health that was lost, by tick. Tick 0 is left out."""
        healths = [(frame["targets"][name] if name else frame)["health"] for frame in self.frames]
        return {tick: healths[tick - 1] - now for tick, now in enumerate(healths) if tick and now != healths[tick - 1]}

    def events(self, kind):
        return [event for frame in self.frames for event in frame["events"] if event["type"] == kind]


@pytest.fixture
def fight(tmp_path):
    def play(*lines, skills=None, mobs=None, steps=None, ticks=30, targets=None, **head):
        return Fight(tmp_path, {"A": {"Skills": lines}, **(skills or {})}, mobs or {}, steps, ticks, targets, **head)

    return play


@pytest.mark.parametrize(
    ("lines", "losses"),
    [
        (["damage{a=3} @target", "delay 4", "d{a=3} @target"], {1: 6}),
        (["damage{a=3;pi=true} @target", "delay 4", "d @target"], {1: 6, 5: 2}),
        (["damage{a=3}"], {}),
        (["percentdamage{p=0.25} @EIR{r=3}", "delay 1", "heal{a=500} @EIR{r=3}"], {1: 25, 2: -25}),
        (["bd{m=3} @Cone{r=3;a=10}"], {1: 3}),
        (["d{pi=true;delay=2;repeat=2;repeatInterval=3} @target", "d{a=5;pi=true} @target"], {1: 10, 3: 2, 6: 2, 9: 2}),
        (["skill{s=[ - delay 3 - d{pi=true} ]} @target", "d{a=2;pi=true} @target"], {1: 4, 4: 2}),
        (["d @EIR{r=2.9}", "d @PIR{r=9}", "skill{s=[ - d @target ]} @NearestPlayer"], {}),
        (["d @target ?!onground", "d @target ?onground false", "d @target <50%", "d @target 0"], {}),
        (["d @target ?distance{d=2to5} ?health{h=>5} ?targetwithin{d=3} ?!crouching >19 1"], {1: 2}),
    ],
)
def test_a_cast_skill(fight, lines, losses):
    played = fight(*lines)
    assert (played.losses("m"), played.skipped) == (losses, [])


def test_a_called_skill_has_its_conditions_its_cooldown_and_its_name_in_the_hit(fight):
    called = {"Cooldown": 0.5, "TargetConditions": ["distance{d=<4} false"], "Skills": ["d{pi=true}"]}
    targets = [{"name": "near", "distance": 3}, {"name": "far", "distance": 5}]
    played = fight("randomskill{skills=B,C 0;repeat=4;repeatI=4} @EIR{r=9}", skills={"B": called}, targets=targets)
    assert (played.losses("near"), played.losses("far")) == ({}, {1: 2, 13: 2})
    assert {(hit["skill"], hit["strength"]) for hit in played.events("hit")} == {("B", 1)}


def test_pushes_and_potions(fight):
    after = fight("throw{v=10;vy=5} @target", "lunge{v=0.5;vy=0} @target", "potion{t=SLOW;d=9;l=1} @self").frames[1]
    assert (after["targets"]["m"]["position"], after["position"]) == ([0, 0.5, 4], [0, 0, 0.5])
    assert after["effects"]["slowness"]["level"] == 2


def test_a_mob_walks_up_and_strikes_once_a_second(fight):
    played = fight(mobs={"M": {"Damage": 3}}, steps=[], ticks=50)
    assert played.losses() == {5: 3, 25: 3, 45: 3}
    assert [played.frames[-1]["targets"]["m"][key] for key in ("health", "position")] == [20, [0, 0, 2]]


def test_a_strike_of_no_damage_only_fires_its_trigger(fight):
    played = fight(mobs={"M": {"Skills": ["ccs{s=act;d=100} @trigger ~onAttack"]}}, steps=[], ticks=7)
    assert (played.events("hurt"), [frame["state"] for frame in played.frames[4:6]]) == ([], [None, "act"])


@pytest.mark.parametrize(
    ("line", "ticks"),
    [
        ("~onTimer:8", [8, 16]),
        ("~onDamaged", [1, 11, 21]),
        ("~onDamaged =15", [11]),
        ("~onDamaged =30%-70%", [1, 11]),
        ("~onDeath", [21]),
        ("<100%", [1, 11, 21]),
    ],
)
def test_a_mobs_triggers(fight, line, ticks):
    mob = {"Health": 24, "Options": STILL, "Skills": [f"d{{pi=true}} @target {line}"]}
    played = fight("d{a=4;repeat=2;repeatInterval=10} @target", mobs={"M": mob})
    assert list(played.losses()) == ticks


def test_templates_are_merged(fight):
    mobs = {
        "Base": {"Template": "M", "Health": 50, "Options": STILL, "Skills": ["d{a=1} @target ~onTimer:12"]},
        "Big": {"Template": "Base", "Health": 70},
        "M": {"Template": "Base, Big", "Options": {"NoDamageTicks": 2}, "Skills": ["d{a=2} @target ~onTimer:23"]},
    }
    played = fight("d{repeat=2;repeatInterval=1} @target", mobs=mobs, ticks=24)
    assert (played.losses(), played.losses("m")) == ({12: 1, 23: 2}, {1: 2, 3: 2})
    assert [played.frames[0]["targets"]["m"][key] for key in ("health", "position")] == [70, [0, 0, 3]]


def test_what_is_not_simulated_is_named_once(fight):
    played = fight("leap @target", "leap @self", "sound{s=a} @origin", "d{a=<caster.hp>} @target", "d @target ?day")
    assert played.skipped == ["leap", "d{amount=<caster.hp>}", "?day"]
    assert len(played.session.world.notices) == 3
    assert [call["function"] for call in played.events("call")] == ["castMythicMobSkill", "leap", "leap", "sound", "d"]
    assert played.losses("m") == {1: 2}


@pytest.mark.parametrize(
    "lines", [["skill:B"], ["delay 1", "skill:A", "skill:A"], ["heal{repeat=999999999} @self"]], ids=str
)
def test_skills_without_end_are_an_error(fight, lines):
    (error,) = fight(*lines, skills={"B": {"Skills": ["skill:A"]}}).events("error")
    assert "without end" in error["message"]


def test_a_skill_may_call_itself_after_a_delay(fight):
    played = fight("d{pi=true} @target", "delay 10", "skill:A")
    assert (played.losses("m"), played.events("error")) == ({1: 2, 11: 2, 21: 2}, [])


def test_a_copy_goes_on_alike_and_apart(fight):
    mob = {"Damage": 1, "Skills": ["skill{s=[ - delay 3 - d ];cd=1} @target ~onTimer:4 0.7"]}
    session = fight("delay 9", "d @EIR{r=9}", mobs={"M": mob}, ticks=5).session
    twin, keys = session.copy(), Keys()
    before = keys.of(twin.world, twin.world.now)
    assert before == keys.of(session.world, session.world.now)
    frames = [session.advance().to_json() for _ in range(60)]
    assert before == keys.of(twin.world, twin.world.now)
    assert [twin.advance().to_json() for _ in range(60)] == frames


def test_a_mob_is_written_back_as_the_script_gave_it(fight):
    targets = [{"name": "a", "distance": 3, "mob": "M"}, {"name": "b", "distance": 4, "mob": "M", "health": 7}]
    played = fight(mobs={"M": {"Health": 50}}, targets=targets, ticks=1)
    assert [target["health"] for target in played.frames[0]["targets"].values()] == [50, 7]
    assert script_of(played.session.scenario)["targets"] == targets


def test_a_mob_that_no_file_defines_is_refused(fight):
    with pytest.raises(api.ChronosError) as refusal:
        fight(mobs={"m": {}})
    assert [(each.rule, each.suggestion) for each in refusal.value.diagnostics] == [("unknown-mythic-mob", "m")]


def test_preventimmunity_ends_an_earlier_blows_immunity(fight):
    lines = "d{a=1} @target", "delay 1", "d{a=3;pi=true} @target", "delay 1", "d{a=1} @target"
    assert fight(*lines).losses("m") == {1: 2, 2: 4, 3: 2}


def test_a_death_is_told_to_the_mob_that_caused_it(fight):
    last = fight(mobs={"M": {"Damage": 50}}, steps=[], ticks=6).frames[-1]
    (mob,) = last["targets"].values()
    assert last["health"] == 0
    assert {"type": "died", "target": "player"} in mob["events"]


@pytest.mark.parametrize(("folder", "lost"), [('"mm"', 14), ("false", 2)])
def test_a_reload_brings_the_new_packs_skills(tmp_path, folder, lost):
    for name, amount, setting in (("old", 1, '"mm"'), ("new", 7, folder)):
        skills = f"--- mm/Skills/a.yml\nA: {{Skills: ['d{{a={amount}}} @target']}}"
        write_pack(tmp_path / name, f"--- chronos.toml\nmythic = {setting}\n{skills}")
        arena_pack(tmp_path / name, {1: "self.castMythicMobSkill('A', 2)"})
    steps = [{"at": 0, "reload": "new"}, {"at": 0, "click": "LEFT"}]
    script = {"pack": "old", "controller": "sword", "arena": True, "targets": [{"name": "m"}], "timeline": steps}
    (tmp_path / "fight.yml").write_text(json.dumps(script), encoding="utf-8")
    *_, (last, _) = api.simulate(tmp_path / "fight.yml")
    assert last.targets[0].health == 100 - lost


@pytest.mark.parametrize(
    ("mob", "losses"),
    [
        ({"Options": STILL, "Skills": ["d @target ~onSpawn"]}, {12: 1}),
        ({"Options": STILL, "Skills": ["d{pi=true} @target ~onTimer:5"]}, {12: 1, 15: 1}),
        ({"Damage": 3}, {17: 3}),
    ],
)
def test_a_mob_waits_for_a_lagging_server(fight, mob, losses):
    assert fight(mobs={"M": mob}, steps=[{"at": 0, "lag": 600}], ticks=20).losses() == losses
