import re
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.report.pages.bundle import bundle
from chronos_cli.report.pages.offline import read_asset
from chronos_cli.report.timeline.tracks import Tracks, ValueTrack
from chronos_cli.report.timeline.words import page_words
from support.cli import chronos, chronos_process
from support.packing import table_of
from support.packs import EXAMPLES
from support.timeline_page import BOXER, TEN_MINUTES, boxer_with, runs_of


def unpacked(track, ticks):
    values = [None] * ticks
    steps = track["steps"] or [0] * len(track["gaps"])
    for start, value, step in zip(accumulate(track["gaps"]), track["values"], steps, strict=True):
        values[start:] = [round(value + step * count, 4) if step else value for count in range(ticks - start)]
    return values


@given(st.lists(st.none() | st.booleans() | st.sampled_from(["a", "b", 0, 1, 2, 3, 0.05, 0.1, 0.15, -7.0001, 1e18])))
def test_a_track_gives_back_what_it_was_given(values):
    track = ValueTrack()
    for tick, value in enumerate(values):
        track.add(tick, value)
    back = unpacked(track.to_json(), len(values))
    assert back == values
    assert [type(value) is bool for value in back] == [type(value) is bool for value in values]


def test_a_steady_rise_is_one_run_and_a_missing_value_ends_it():
    tracks = Tracks()
    for tick in range(1000):
        tracks.add(tick, {"client": {"time": round(tick * 0.05, 4)}} if 2 <= tick < 900 else {})
    assert tracks.to_json() == [
        {"path": ["client", "time"], "gaps": [2, 898], "values": [0.1, None], "steps": [0.05, 0]}
    ]


@pytest.mark.parametrize("options", [(), ("--format", "jsonl"), ("--coverage",)])
def test_the_page_changes_nothing_that_is_printed(pack_folder, options):
    folder = pack_folder(BOXER)
    plain = chronos("simulate", "scripts/wrong.yml", *options)
    assert chronos("simulate", "scripts/wrong.yml", *options, "--html", "out/page.html") == plain
    assert plain.code == 1
    assert runs_of(folder / "out/page.html")[0]["summary"] == "41 ticks, 2 expectations failed"


def test_a_refusal_is_kept_with_its_input_and_its_line(pack_folder):
    folder = pack_folder(BOXER)
    chronos("simulate", "--input", "click:LEFT@0 click:RIGHT@200", "--html", "page.html")
    [run] = runs_of(folder / "page.html")
    arrived, refused = (run["notes"][note] for tick, note in run["marks"] if tick == 4)
    assert arrived == ["input", "RIGHT", "input MOUSE_CLICK RIGHT", "", "", "refused", None]
    assert refused[:2] == ["refused", "window_closed"]
    assert refused[3:5] == ["controllers/boxer.yml:11:7", "derive: {start: 300, end: 500}"]


def test_every_bone_is_posed_although_the_script_asks_for_none(pack_folder):
    folder = pack_folder(BOXER)
    chronos("simulate", "scripts/early.yml", "--html", "page.html")
    [take] = runs_of(folder / "page.html")[0]["takes"]
    poses = table_of(take["poses"])[table_of(take["order"]).ravel().astype(int)]
    assert (take["start"], take["ticks"], poses.shape) == (0, 41, (41, 2 * 10))
    assert poses[:11, 10].tolist() == [-9 * tick for tick in range(11)]


def test_a_texture_that_is_no_png_is_an_error_and_nothing_is_written(pack_folder):
    folder = pack_folder(boxer_with(textures=[{"name": "skin", "source": "data:image/jpeg;base64,/9j/4AAQ"}]))
    result = chronos("simulate", "scripts/early.yml", "--quiet", "--html", "page.html", "--junit", "results.xml")
    assert result.code == 2
    assert 'the texture "skin" is not a complete PNG picture' in result.err
    assert "boxer.bbmodel:1:" in result.err
    assert [*folder.glob("*.html"), *folder.glob("*.xml")] == []


@pytest.mark.parametrize(("towards", "rise"), [(0, [0, 1]), (90, [-1, 0])])
def test_the_floor_rises_as_the_ground_does(pack_folder, towards, rise):
    folder = pack_folder(BOXER.replace("until: 2s", f"until: 2s\nground: {{slope: 45, towards: {towards}}}"))
    chronos("simulate", "scripts/early.yml", "--html", "page.html")
    assert runs_of(folder / "page.html")[0]["rise"] == rise


def test_a_model_is_shown_from_the_tick_on_which_the_player_gets_it(pack_folder):
    folder = pack_folder(
        BOXER
        + """
        --- controllers/bare.yml
        setting: {client_controller_id: boxer}
        state: {}
        --- scripts/swap.yml
        controller: bare
        until: 30t
        timeline:
          - {at: 10t, set_controller: boxer}
        """
    )
    assert chronos("simulate", "scripts/swap.yml", "--html", "page.html").code == 0
    assert [(take["start"], take["ticks"]) for take in runs_of(folder / "page.html")[0]["takes"]] == [(10, 21)]


def test_the_same_scripts_give_the_same_bytes(tmp_path):
    pages = [tmp_path / f"{seed}.html" for seed in "12"]
    for page in pages:
        assert chronos_process("simulate", EXAMPLES / "locomotion", "--html", page, PYTHONHASHSEED=page.stem).code == 0
    assert pages[0].read_bytes() == pages[1].read_bytes()


def test_ten_busy_minutes_with_a_pose_make_a_small_page(pack_folder):
    folder = pack_folder(BOXER + TEN_MINUTES)
    chronos("simulate", "scripts/long.yml", "--quiet", "--html", "page.html")
    assert runs_of(folder / "page.html")[0]["takes"][0]["ticks"] == 12_001
    assert (folder / "page.html").stat().st_size < 400_000


def test_a_run_of_over_an_hour_is_refused_before_it_is_played(pack_folder):
    folder = pack_folder(BOXER)
    result = chronos("simulate", "--input", "click:LEFT@0", "--until", "3601s", "--html", "page.html")
    assert (result.code, result.out) == (2, "")
    assert "a timeline page holds at most 60 minutes of game time" in result.err
    assert not (folder / "page.html").exists()


def test_a_page_that_cannot_be_written_is_an_error(pack_folder):
    pack_folder(BOXER)
    result = chronos("simulate", "scripts/early.yml", "--html", "scripts")
    assert result.code == 2
    assert 'cannot write "scripts"' in result.err


def test_the_page_uses_exactly_the_words_that_are_translated():
    source = (
        bundle("timeline/main.js", read_asset) + read_asset("timeline/page.html") + read_asset("shared/offline.html")
    )
    assert set(re.findall(r'(?:WORDS\.|say\.|say[(\[]")(\w+)', source)) == set(page_words())
