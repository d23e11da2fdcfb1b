from pathlib import Path

import pytest
from watchfiles import Change

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.workspace.discovery import find_pack, find_packs, find_scripts
from chronos_cli.workspace.files import read_pack, shown
from chronos_cli.workspace.models import find_models
from chronos_cli.workspace.watch import matters
from support.system import symlink

PACK = "plugins/Chronos"


@pytest.fixture(autouse=True)
def server(pack_folder):
    inside = "client/剑/a.yml controllers/b.yaml license.yml scripts/s.yml professions/old/p.yml setting.yml"
    paths = [f"{PACK}/{path}" for path in inside.split()]
    paths += [f"{PACK}/migration-backups/1/controllers/a.yml", "plugins/Other/setting.yml", "docs/a.md"]
    pack_folder("".join(f"--- {path}\na: 1\n" for path in paths))


@pytest.mark.parametrize(
    "path", [".", "plugins", PACK, f"{PACK}/client", f"{PACK}/client/剑/a.yml", f"{PACK}/setting.yml"]
)
def test_a_pack_is_found_from_above_and_from_inside(path):
    assert shown(find_pack(Path(path))) == PACK


@pytest.mark.parametrize("path", ["docs", "docs/a.md", "nope"])
def test_no_pack(path):
    with pytest.raises(ChronosError) as caught:
        find_packs([Path(path)])
    assert f'"{path}"' in str(caught.value.message)


def test_several_packs_are_named_where_one_is_wanted(pack_folder):
    pack_folder("--- test/client/a.yml\n")
    with pytest.raises(ChronosError) as caught:
        find_pack(Path())
    assert str(caught.value.message) == f'"." holds several packs: {PACK}, test'


def test_only_the_layout_is_read_and_a_loop_of_links_ends():
    symlink(Path(PACK, "client/again"), ".")
    files = read_pack(Path(PACK).absolute(), 100)
    assert list(files.files) == ["client/剑/a.yml", "scripts/s.yml", "setting.yml"]
    assert list(files.near_misses) == ["controllers/b.yaml", "professions/old/p.yml"]


def test_a_folder_means_its_packs_scripts():
    assert [shown(path) for path in find_scripts([Path()])] == [f"{PACK}/scripts/s.yml"]


def test_models_by_id(pack_folder):
    pack_folder("--- art/model/role/Female.bbmodel\n{}")
    assert find_models(Path(), "art")["role/Female"] == Path("art/model/role/Female.bbmodel")
    assert find_models(Path(), "none") is None


def test_which_saves_matter():
    names = ["a.yml", "剑", "gone", ".a.yml.swp", "a.yml~", "4913", "report.html"]
    assert [name for name in names if matters(Change.added, Path(PACK, "client", name))] == ["a.yml", "剑", "gone"]
