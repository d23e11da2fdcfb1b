"""`chronos balance` and `timings --against`: bounds, revisions, sweeps, formats and bad input."""

import csv
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from chronos_cli.analysis.balance.bounds import check_bounds
from chronos_cli.analysis.balance.figures import Score
from chronos_cli.analysis.balance.readings import readings_of
from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.report.balance.words import interval
from support.balance import figures, pack_with, weapon
from support.cli import PROGRAM, chronos
from support.system import needs_git

QUICK = "--seconds", 1, "--jobs", 1


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def commit():
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "save"]):
        subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("bound", "more", "verdict"),
    [
        ("max_dps = 2", "", "holds"),
        ("max_dps = 1.9", "", "broken"),
        ("min_dps = 2.1", "", "broken"),
        ("max_dps = 1\n[balance.controllers.a]\nmax_dps = 3", "", "holds"),
        ("min_dps = 2.1", "hop: {expression: 'self.dash(0.1, 0)'}", "unsure"),
        ("max_dps = 1", "burn: {handler: 'other:burn'}", "unsure"),
    ],
)
def test_only_a_bound_that_is_surely_broken_fails(bound, more, verdict):
    pack_with(".", weapon("a", more=more), config=f"[balance]\n{bound}")
    result = chronos("balance", *QUICK, "--format", "json")
    assert [check["verdict"] for check in result.json["bounds"]] == [verdict]
    assert result.code == (verdict == "broken") == ("which breaks" in result.err)


def test_a_share_of_wins_fails_once_there_are_enough_duels():
    config = "[balance]\nmax_win_share = 0.6\n[balance.controllers.b]\nattack_damage = 20"
    pack_with(".", weapon("a"), weapon("b"), config=config)
    none, few, enough = (chronos("balance", *QUICK, "--duels", duels) for duels in (0, 4, 6))
    assert (none.code, few.code, enough.code) == (0, 0, 1)
    assert "not checked" in none.err
    assert "play more duels" in few.out
    assert "b against a: share of wins is 100% (61%..100%)" in enough.out


def test_a_controller_that_chronos_toml_forgets_is_named():
    pack_with(".", weapon("a"), weapon("匕首"), config="[balance.controllers.a]\nattack_damage = 3")
    said = chronos("balance", *QUICK).err
    assert '[balance.controllers."匕首"]' in said and '"a"' not in said
    assert "bare hand" not in chronos("balance", *QUICK, "--damage", 3).err
    assert "bare hand" not in chronos("balance", *QUICK, "--controller", "匕首").err


def test_an_interval_is_rounded_once():
    """19 of 40 reaches 62.503%, which four decimals would turn into 62%."""
    a, b = WeaponName("controller", "a"), WeaponName("controller", "b")
    balance = SimpleNamespace(weapons=(), mobs=(), matchups=[(a, b, Score(19, 21, 0, None, {}, ()))])
    [check] = check_bounds(balance, SimpleNamespace(min_win_share=0.35, max_win_share=None))
    [reading] = readings_of(balance).values()
    assert interval(check.reading.interval) == interval(reading.interval) == "33%..63%"


def test_a_sweep_moves_the_figures_and_leaves_the_pack_alone():
    pack_with(".", weapon("a"))
    before = Path("controllers/a.yml").read_bytes()
    sweep = figures(".", "--seconds", 2, "--sweep", "a.state.cut.duration=450..950:250")["sweep"]
    damage = next(trend for trend in sweep["trends"] if trend["figure"] == "damage")
    assert (sweep["current"], sweep["values"]) == (600, [450, 700, 950])
    assert [reading["value"] for reading in damage["readings"]] == [4, 3, 2]
    assert Path("controllers/a.yml").read_bytes() == before
    text = " ".join(chronos("balance", *QUICK, "--sweep", "a.attack_damage=0,0.5,3").out.split())
    assert "a: damage 1 6" in text
    assert "0 was not tried" in text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--sweep", "a.state.cut.duration"], "equals sign"),
        (["--sweep", "a.state.cut.duration=9..1:1"], "lower value"),
        (["--sweep", "a.state.cut.duration=1..9:0"], "above 0"),
        (["--sweep", "a.state.cut.duration=1..999999999999"], "50 values"),
        (["--sweep", "a.state.cutt.duration=500"], '"cut"'),
        (["--sweep", "a.state.cut.duraton=500"], "duraton"),
        (["--sweep", "a.state.cut=500"], "not one value"),
        (["--sweep", "b.state=500"], "does not start with"),
        (["--controller", "b"], 'no controller "b"'),
        (["--mob", "Ogre"], "MythicMobs folder"),
        (["--seconds", "0"], "at least"),
        (["--write", "controllers"], "not for scripts"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, said):
    pack_with(".", weapon("a"))
    result = chronos("balance", *options)
    assert (result.code, result.out) == (2, "")
    assert said in result.err


def test_the_config_cannot_name_a_missing_controller_or_cross_its_bounds():
    pack_with(".", weapon("sword"), config="[balance.controllers.swrod]\nattack_damage = 2")
    (found,) = (it for it in chronos("validate", "--format", "json").json["diagnostics"] if it["severity"] == "error")
    assert (found["rule"], found["fix"]["edits"][0]["text"]) == ("unknown-controller", "sword")
    assert chronos("balance").code != 0
    pack_with(".", config="[balance]\nmin_dps = 3\nmax_dps = 2")
    assert "no figure can meet both" in chronos("validate").out


@needs_git
def test_both_commands_show_what_changed_since_a_revision():
    pack_with(".", weapon("a"), weapon("gone"), weapon("same"))
    commit()
    assert "no frame data has changed" in chronos("timings", "--against", "HEAD").out
    pack_with(".", weapon("a", duration=700, reach=4))
    Path("controllers/gone.yml").unlink()

    a, gone = chronos("timings", "--against", "HEAD", "--format", "json").json["changed"]
    assert (gone["id"], gone["status"]) == ("gone", "removed")
    assert [(it["field"], it["before"][0]["ticks"], it["after"][0]["ticks"]) for it in a["changes"]] == [
        ("duration", 12, 14),
        ("recovery", 10, 12),
    ]
    assert "cut duration 600 (12) 700 (14) +2" in " ".join(chronos("timings", "--against", "HEAD").out.split())
    assert '"cut","duration","changed"' in chronos("timings", "--against", "HEAD", "--format", "csv").out
    text = " ".join(chronos("balance", *QUICK, "--against", "HEAD", "--controller", "a").out.split())
    assert "a cut: reach 3 4 +1 a cut against a: advantage -10 -12 -2" in text


def test_names_stay_text_and_a_report_can_be_written_again():
    pack_with(".", weapon("=a_"))
    rows = list(csv.DictReader(chronos("balance", *QUICK, "--format", "csv").out.splitlines()))
    assert (rows[0]["weapon"], rows[0]["figure"], rows[0]["value"]) == ("'=a_", "damage", "2")
    assert "| =a\\_ |" in chronos("balance", *QUICK, "--format", "markdown").out
    for style in ("text", "markdown", "csv", "json", "text"):
        assert chronos("balance", *QUICK, "--format", style, "--output", "report.txt").code == 0


def test_the_scripts_of_duels_replay():
    pack_with(".", weapon("a", stagger=200), weapon("b", stagger=200))
    chronos("balance", *QUICK, "--duels", 2, "--damage", 9, "--write", "scripts")
    assert {"a-vs-b-win.yml", "a-vs-b-loss.yml", "a-rotation.yml"} <= {path.name for path in Path("scripts").iterdir()}
    assert chronos("simulate").code == 0
    pack_with(".", weapon("a", reach=1))
    assert chronos("simulate", "scripts/a-cut-reach.yml").code == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_ends_every_worker_quietly():
    pack_with(".", weapon("a"), weapon("b"))
    # Every step of progress is told, so that the test waits for nothing but the first duels.
    program = "from chronos_cli.cli import main, progress; progress._SECONDS_BETWEEN_LINES = 0; main.main()"
    with subprocess.Popen(
        [*PROGRAM[:2], "-c", program, "balance", "--seconds", "1", "--duels", "100000", "--jobs", "2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any(line.startswith("playing duels 4/") for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        # The pipe ends only when the workers have, too.
        assert all(line.startswith("playing duels") for line in process.stderr)
    assert process.returncode == 130


@pytest.mark.parametrize(
    ("old", "name", "new"), [("a", "b", "b"), ("a", "刀", '"刀"'), ("'a'", "刀", "'刀'"), ('"a"', "b", '"b"')]
)
def test_a_renamed_controller_keeps_its_settings(old, name, new):
    pack_with(".", weapon("a"), config=f"[balance.controllers.{old}]  # a\nattack_damage = 2")
    assert chronos("rename", "controller", "a", name).code == 0
    assert Path("chronos.toml").read_text("utf-8").startswith(f"[balance.controllers.{new}]  # a\n")


def test_the_fix_of_a_controllers_name_is_sound_toml():
    pack_with(".", weapon("太刀sword"), config="[balance.controllers.sword]\nattack_damage = 2")
    assert chronos("validate", "--fix", "--unsafe-fixes").code == 0
    assert Path("chronos.toml").read_text("utf-8").startswith('[balance.controllers."太刀sword"]')


@pytest.mark.parametrize("command", [("timings",), ("balance", *QUICK)])
@needs_git
def test_a_comparison_says_that_it_uses_todays_models(command):
    pack_with(".", weapon("a"))
    commit()
    assert "models" not in chronos(*command, "--against", "HEAD").err
    pack_with(".", '\n--- models/knight.animation.json\n{"animations": {}}')
    assert "the models as they are now" in chronos(*command, "--against", "HEAD").err


@pytest.mark.parametrize(
    ("written", "options", "hits"),
    [
        (weapon("a", duration=200, at=50), ("--seconds", 2), [(1, 10), (11, 10), (21, 10), (31, 10)]),
        # After 19 ticks the strength is 19.5 / 20, and a blow deals 0.2 + 0.8 × its square.
        (weapon("a"), ("--seconds", 3, "--attack-speed", 1), [(2, 10), (21, 9.605), (40, 9.605), (59, 9.605)]),
        (
            weapon("a", duration="600\n    cooldown: {enable: true, time: 2000, group: rest}"),
            ("--seconds", 5),
            [(2, 10), (42, 10), (82, 10)],
        ),
    ],
    ids=["immunity", "strength", "cooldown"],
)
def test_a_rotation_waits_as_long_as_it_pays(written, options, hits):
    rotation = figures(pack_with(".", written), "--damage", 10, *options)["controllers"]["a"]["rotation"]
    assert ([(hit["tick"], hit["damage"]) for hit in rotation["hits"]], rotation["proved"]) == (hits, True)


def test_both_commands_compare_with_a_copy_of_the_pack_without_git():
    pack_with("private/旧 版", weapon("a"))
    pack_with("new", weapon("a", duration=700, reach=4))
    text = " ".join(chronos("timings", "new", "--against", "private/旧 版").out.split())
    assert "cut duration 600 (12) 700 (14) +2" in text
    text = " ".join(chronos("balance", "new", *QUICK, "--against", "private/旧 版", "--html", "fight.html").out.split())
    assert "changes since 旧 版" in text
    assert "a cut: reach 3 4 +1" in text
    assert "private" not in Path("fight.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["timings", "balance"])
def test_without_git_a_comparison_says_that_a_folder_will_do(command):
    pack_with(".", weapon("a"))
    result = chronos(command, "--against", "HEAD")
    assert result.code == 2
    assert 'cannot compare with "HEAD"' in result.err
    assert "give the folder of an earlier copy of the pack" in result.err


@pytest.mark.parametrize("command", [["timings"], ["balance", *QUICK], ["reload"]], ids=lambda words: words[0])
def test_a_comparison_with_the_pack_itself_says_so(command):
    pack_with("new", weapon("a"))
    pack_with("old", weapon("a"))
    assert "compared with itself" in chronos(*command, "new", "--against", "new/controllers").err
    assert "compared with itself" not in chronos(*command, "new", "--against", "old/controllers").err


@needs_git
def test_a_revision_wins_over_a_folder_of_its_name():
    pack_with(".", weapon("a"))
    commit()
    pack_with("HEAD", weapon("a", duration=700))
    assert "no frame data has changed" in chronos("timings", "--against", "HEAD").out


def test_duels_are_advised_only_where_there_are_two_weapons():
    pack_with(".", weapon("a"), weapon("b"), config="[balance]\nmin_win_share = 0.4")
    assert "add --duels" in chronos("balance", *QUICK).err
    assert "add --duels" not in chronos("balance", *QUICK, "--controller", "a").err


def test_a_whole_reach_lines_up_with_the_others():
    pack_with(".", weapon("a"))
    assert "cut 3.0 0.0" in " ".join(chronos("balance", *QUICK).out.split())
