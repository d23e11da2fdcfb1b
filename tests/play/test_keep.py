"""A round kept as a script, and a script replayed."""

import shutil
from pathlib import Path

import pytest

from chronos_cli import api
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import set_language
from chronos_cli.play.live_session import Replay
from chronos_cli.play.match import Match
from chronos_cli.play.workbench import Workbench
from chronos_cli.scenario.staging import Staging
from support.cli import chronos
from support.packs import EXAMPLES
from support.playground import SWORD, tap, ticks

KEPT = Path("scripts/play-1.yml")


def replaying(script):
    staging = Staging()
    playback = staging.from_file(script)
    match = Match(Workbench(playback.pack.root), replay=Replay.of(playback, staging.last_script))
    match.set_away(False)
    return match


def test_a_rewound_fight_against_a_bot_is_kept_with_the_same_frames(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "duel", tmp_path / "duel"))
    match = Match(Workbench(Path.cwd()))
    match.choose(match.stage.number, 1, 1, "mash", 90)
    match.set_away(False)
    match.key("KeyW", True)
    frames = {0: match.round.frame}
    for beat in range(140):
        match.turn(beat % 9)
        match.key("LEFT", beat % 5 < 2)
        match.lock_on(beat > 20)
        if beat == 70:
            match.seek(50)
        match.tick()
        frames[match.round.frame.tick] = match.round.frame
    match.keep()
    playback = api.simulate(KEPT)
    assert [frame.to_json() for frame, _ in playback] == [frame.to_json() for frame in frames.values()]
    assert (playback.ok, playback.passed > 3, chronos("validate").code) == (True, True, 0)


def test_the_kept_test_fails_when_the_timing_changes(match, pack_folder):
    tap(match, "LEFT")
    ticks(match, 20)
    match.keep()
    assert chronos("simulate", KEPT).code == 0
    pack_folder(SWORD.replace("at: 100", "at: 200"))
    assert chronos("simulate", KEPT).code == 1


@pytest.mark.parametrize("how", ["saved", "dragged"])
def test_after_a_change_what_was_played_since_is_kept(match, pack_folder, how):
    match.turn(20)
    match.key("KeyW", True)
    tap(match, "LEFT")
    ticks(match, 8)
    match.key("KeyW", False)
    ticks(match, 30)
    if how == "saved":
        pack_folder(SWORD.replace("600", "700"))
        match.reread()
    else:
        match.tune(match.stage.number, 0, 700)
        match.save(match.stage.number)
    ticks(match, 0)
    tap(match, "LEFT")
    seen = [(ticks(match), match.round.frame)[1] for _ in range(20)]
    match.keep()
    assert "from where the pack last changed" in ticks(match, 0)["notes"][0]["text"]
    playback = api.simulate(KEPT)
    played = [(frame.state, frame.targets[0].health) for frame, _ in playback]
    assert played == [(frame.state, frame.targets[0].health) for frame in seen]
    assert (playback.ok, played[0], played[13], played[-1]) == (True, ("first", 99), ("first", 98), (None, 98))
    assert chronos("validate").code == 0


def test_a_body_that_slides_at_the_change_ends_in_the_same_place(match, pack_folder):
    tap(match, "LEFT")
    ticks(match, 20)
    match.key("KeyS", True)
    ticks(match, 8)
    match.key("KeyS", False)
    pack_folder(SWORD.replace("600", "700"))
    match.reread()
    ticks(match, 20)
    match.keep()
    *_, (last, _) = api.simulate(KEPT)
    assert (last.tick, last.targets[0].distance) == (19, pytest.approx(match.round.frame.targets[0].distance, abs=0.01))


def test_a_scripts_own_model_outlives_a_reload(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "duel", tmp_path / "duel"))
    model = next(Path.cwd().rglob("*.bbmodel"))
    shutil.copy(model, model.with_stem("spare"))
    Path("scripts/spare.yml").write_text("controller: katana\nmodel: spare\nuntil: 500\ntimeline: []\n")
    match = replaying(Path("scripts/spare.yml"))
    match.tune(match.stage.number, 0, 900)
    assert ticks(match, 2)["bodies"][0]["matrices"]


def test_a_round_that_the_saved_pack_would_play_otherwise_is_not_kept(match, pack_folder):
    tap(match, "LEFT")
    ticks(match, 20)
    pack_folder(SWORD.replace("600", "700"))
    match.reread()
    with match.telling_errors():
        match.keep()
    note = ticks(match, 0)["notes"][-1]
    assert (note["kind"], "would not play the same" in note["text"]) == ("restart", True)
    match.restart()
    match.tune(match.stage.number, 0, 800)
    with pytest.raises(ChronosError, match="first save"):
        match.keep()
    assert not KEPT.exists()


@pytest.mark.parametrize("arena", ["true", "false"])
def test_a_script_is_replayed_until_the_player_takes_over(pack_folder, arena):
    steps = "[{at: 0, click: LEFT}, {at: 250, click: LEFT}, {at: 250, expect: {state: second}}]"
    pack_folder(f"{SWORD}--- scripts/two.yml\ncontroller: sword\narena: {arena}\nuntil: 300\ntimeline: {steps}\n")
    match = replaying(Path("scripts/two.yml"))
    assert (ticks(match, 6)["move"]["name"], match.paused) == ("second", True)
    match.seek(3)
    match.key("KeyW", True)
    frame = ticks(match, 3)
    assert (frame["move"]["name"], frame["replaying"], match.round.frame.facts.speed > 0) == ("first", False, True)
    match.keep()
    assert chronos("simulate", KEPT).code == 0


def test_a_script_with_a_rival_replays_and_is_posed_as_it_simulates():
    script = EXAMPLES / "duel/scripts/trade.yml"
    match = replaying(script)
    assert match.lineup[:2] == (("controller", "greatsword"), ("controller", "katana"))
    for frame, _ in api.simulate(script):
        assert match.round.frame.to_json() == frame.to_json()
        assert ticks(match, 0)["bodies"][1]["position"] == frame.to_json()["targets"]["rival"]["position"]
        match.tick()


def test_taking_over_stops_the_players_bot(pack_folder):
    pack_folder(f"{SWORD}--- scripts/bot.yml\ncontroller: sword\narena: true\nbot: mash\ntargets: [{{name: a}}]\n")
    match = replaying(Path("scripts/bot.yml"))
    ticks(match, 30)
    assert match.round.log
    match.take_over()
    ticks(match)
    sent = len(match.round.log)
    ticks(match, 30)
    assert len(match.round.log) == sent


def test_a_script_changes_only_the_rules_of_the_arena_that_it_names(pack_folder):
    script = "controller: sword\narena: {radius: 7}\ntimeline: []"
    pack_folder(f"{SWORD}--- chronos.toml\n[server]\nradius = 9\nknockback = 0\n--- scripts/small.yml\n{script}\n")
    match = replaying(Path("scripts/small.yml"))
    rules = match.round.session.world.arena.blows.rules
    assert (match.stage.to_json(match.lineup, None)["wall"], rules.radius, rules.knockback) == (7, 7, 0)


def test_a_name_from_a_script_stays_as_written(pack_folder):
    set_language("zh-CN")
    pack_folder(f"{SWORD}--- scripts/named.yml\nclient: body\ntargets: [{{name: dummy}}]\ntimeline: []\n")
    assert [body["name"] for body in ticks(replaying(Path("scripts/named.yml")))["bodies"]] == ["玩家", "dummy"]
