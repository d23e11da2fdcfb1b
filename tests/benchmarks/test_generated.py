"""The packs that the speed benchmark times."""

from pathlib import Path
from runpy import run_path

import pytest

from chronos_cli import api


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    run_path(str(Path(__file__).parents[2] / "benchmarks/generated.py"))["write_pack"](folder, 6)
    return folder


def test_the_pack_is_sound(folder):
    pack = api.load(folder)
    assert (len(pack.controllers), len(pack.clients), len(pack.scenarios)) == (6, 2, 2)
    assert api.validate(pack) == []


def test_controllers_have_about_600_lines(folder):
    lengths = [path.read_bytes().count(b"\n") for path in folder.glob("controllers/*.yml")]
    assert 540 <= min(lengths) <= max(lengths) <= 660


def test_scripts_hardly_repeat(folder):
    controllers = api.load(folder).controllers.values()
    texts = [script.text for each in controllers for script in each.scripts() if script.constant is None]
    assert len(set(texts)) > 0.95 * len(texts) > 300


def test_its_simulate_script_passes(folder):
    playback = api.simulate(folder / "scripts/weapon5.yml")
    list(playback)
    assert (playback.passed, playback.ok) == (2, True)
