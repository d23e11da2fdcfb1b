"""Saved files, dragged values, and writing them."""

from pathlib import Path

import pytest

from chronos_cli.base.diagnostic import ChronosError
from support.playground import SWORD, match_in, stage_of, tap, ticks
from support.system import symlink

FILE = Path("controllers/sword.yml")


def edit(match, old, new):
    FILE.write_bytes(FILE.read_bytes().replace(old.encode(), new.encode()))
    match.reread()


def bar(match, name="first"):
    return next(each for each in stage_of(match)["bars"] if each["name"] == name)


def drag(match, point, ms):
    match.tune(match.stage.number, point["handle"], ms)


def duration_in_play(match):
    ticks(match, 20)
    tap(match, "LEFT")
    return ticks(match)["move"]["duration"]


def test_a_save_ends_the_move_and_the_fight_goes_on(match):
    tap(match, "LEFT")
    ticks(match, 4)
    edit(match, "600", "700")
    frame = ticks(match)
    assert (frame["tick"], frame["move"], frame["bodies"][1]["health"]) == (5, None, 99)
    assert duration_in_play(match) == 700
    match.seek(0)
    assert duration_in_play(match) == 700


def test_a_save_that_changes_nothing_reloads_nothing(match):
    tap(match, "LEFT")
    ticks(match)
    edit(match, "600", "600")
    assert ticks(match)["move"]["time"] == 50


def test_a_broken_save_is_shown_and_the_last_sound_pack_plays(match):
    edit(match, "duration: 600", "duration: [")
    assert stage_of(match)["errors"][0]["place"].startswith("controllers/sword.yml:")
    match.restart()
    assert duration_in_play(match) == 600
    edit(match, "duration: [", "duration: 650")
    assert (stage_of(match)["errors"], duration_in_play(match)) == ([], 650)


def test_a_removed_weapon_gives_way_to_another(match):
    FILE.rename("controllers/axe.yml")
    match.reread()
    assert ticks(match)["bodies"][0]["name"] == "axe"


def test_a_drag_plays_at_once_and_is_written_only_by_save(pack_folder):
    folder = pack_folder(SWORD)
    FILE.write_bytes(before := b"\xef\xbb\xbf" + FILE.read_text().replace("\n", "\r\n").encode())
    match = match_in(folder)
    drag(match, bar(match)["duration"], 800)
    drag(match, bar(match)["windows"][0]["start"], 200)
    drag(match, bar(match)["marks"][0]["at"], 150)
    assert (duration_in_play(match), FILE.read_bytes()) == (800, before)
    assert "+    duration: 800  # Long enough to see." in stage_of(match)["diff"]
    match.save(match.stage.number)
    assert FILE.read_bytes() == before.replace(b"600", b"800").replace(b"240", b"200").replace(b"at: 100", b"at: 150")
    assert stage_of(match)["tuned"] == 0


def test_only_the_diff_that_was_shown_is_written(match):
    drag(match, bar(match)["duration"], 800)
    shown, before = match.stage.number, FILE.read_bytes()
    drag(match, bar(match)["duration"], 900)
    with pytest.raises(ChronosError, match="changed meanwhile"):
        match.save(shown)
    FILE.write_bytes(before + b"# Mine.\n")
    with pytest.raises(ChronosError, match="changed"):
        match.save(match.stage.number)
    assert FILE.read_bytes() == before + b"# Mine.\n"


def test_a_drag_outlives_a_save_of_other_values_only(match):
    drag(match, bar(match)["duration"], 800)
    edit(match, "240", "250")
    assert duration_in_play(match) == 800
    edit(match, "600", "700")
    assert "1 dragged value gave way to the file" in [note["text"] for note in ticks(match)["notes"]]
    assert duration_in_play(match) == 700


def test_a_drag_that_would_break_the_pack_is_refused(match):
    with pytest.raises(ChronosError):
        drag(match, bar(match)["windows"][0]["start"], 500)
    assert (bar(match)["windows"][0]["start"]["ms"], stage_of(match)["tuned"]) == (240, 0)


def test_an_anchor_and_a_parent_say_where_they_live(pack_folder):
    shared = SWORD.replace("duration: 300}\n  heavy", "duration: &short 300}\n  heavy").replace(": 300}", ": *short}")
    heir = "--- controllers/wand.yml\nsetting: {client_controller_id: body, extends: sword}\n"
    match = match_in(pack_folder(shared + heir))
    match.choose(match.stage.number, 1, 0, "mash", 0)
    assert bar(match)["duration"]["shared"].startswith('from the parent "sword" at controllers/sword.yml:6')
    drag(match, bar(match, "second")["duration"], 400)
    drag(match, bar(match, "heavy")["duration"], 350)
    assert stage_of(match)["shared"] == ['from "&short" at controllers/sword.yml:13; all that use it change too']
    assert (bar(match, "second")["duration"]["ms"], stage_of(match)["tuned"]) == (350, 1)


def test_nothing_is_written_through_a_link_out_of_the_pack(match, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    symlink("scripts", outside)
    symlink(FILE, FILE.rename(outside / "sword.txt"))
    with pytest.raises(ChronosError, match="outside the pack"):
        match.keep()
    drag(match, bar(match)["duration"], 800)
    with pytest.raises(ChronosError, match="outside the pack"):
        match.save(match.stage.number)
    assert [b"800" in path.read_bytes() for path in outside.iterdir()] == [False]
