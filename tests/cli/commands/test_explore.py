import pytest

from support.cli import chronos, chronos_process
from support.exploring import DODGE, LEFT, RIGHT, node, window, write_controller
from support.packs import EXAMPLES

WITH_CONTROLLERS = sorted(folder.parent for folder in EXAMPLES.glob("*/controllers"))


@pytest.fixture
def pack(tmp_path):
    states = {"斩": window("derive", 200, 400), "thrust": {}, "lost": {}}
    return write_controller(tmp_path / "my pack", states, {"斩": node(LEFT, thrust=node(RIGHT))})


@pytest.mark.parametrize("example", WITH_CONTROLLERS, ids=lambda path: path.name)
def test_every_script_written_for_an_example_pack_passes(tmp_path, example):
    result = chronos("explore", example, "--write", tmp_path, "--format", "json", "--check-budget", 3000)
    each = result.json.get("controllers", {"": result.json}).values()
    reached = [verdict for found in each for verdict in found["states"].values() if verdict["reachable"]]
    assert (result.code, result.json["complete"]) == (0, True)
    assert len(list(tmp_path.iterdir())) == len(reached)
    assert not reached or chronos("simulate", tmp_path).code == 0


def test_a_skill_script_names_its_profession():
    found = chronos("explore", EXAMPLES / "professions", "--controller", "短剑", "--format", "json").json
    script = found["states"]["后跃"]["script"]
    assert (script["controller"], script["profession"]) == ("短剑", "rpg:ranger")


def test_the_table(pack):
    result = chronos("explore", pack)
    assert result.out.splitlines()[1:3] == [
        "  斩      reachable    click:LEFT@0",
        "  thrust  reachable    click:LEFT@0 click:RIGHT@200",
    ]
    assert result.out.endswith("3 states: 2 reachable, 1 unreachable, 0 unknown; 0 problems\n")
    assert (result.code, result.err) == (0, "")
    assert chronos("explore", pack, "--strict").code == 1


def test_the_answer_does_not_follow_the_hash_seed(pack):
    first, second = (chronos_process("explore", pack, "--format", "json", PYTHONHASHSEED=seed) for seed in "12")
    assert first == second


def test_an_unknown_controller(pack):
    result = chronos("explore", pack, "--controller", "swrod")
    assert result.code == 2
    assert 'did you mean "sword"?' in result.err


def test_a_written_script_notices_a_change(pack):
    chronos("explore", pack, "--write", pack / "scripts/explored")
    assert chronos("validate", pack).code == chronos("simulate", pack / "scripts").code == 0
    controller = pack / "controllers/sword.yml"
    controller.write_text(controller.read_text("utf-8").replace("start: 200", "start: 300"), "utf-8")
    assert chronos("simulate", pack / "scripts").code == 1


def test_only_its_own_unedited_files_are_replaced(pack, tmp_path):
    out = tmp_path / "out"
    chronos("explore", pack, "--write", out)
    edited = out / "sword-thrust.yml"
    text = edited.read_text("utf-8") + "# mine\n"
    edited.write_text(text, "utf-8")
    for _ in range(2):
        chronos("explore", pack, "--write", out)
    assert sorted(path.name for path in out.iterdir()) == ["sword-thrust-2.yml", "sword-thrust.yml", "sword-斩.yml"]
    assert edited.read_text("utf-8") == text


def test_file_names_are_safe_and_distinct_on_windows(tmp_path):
    combo = {"A:b": node(LEFT), "a/B": node(RIGHT), "on": node(DODGE)}
    pack = write_controller(tmp_path / "pack", {name: {} for name in combo}, combo)
    chronos("explore", pack, "--write", tmp_path / "out")
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["sword-A_b.yml", "sword-a_B-2.yml", "sword-on.yml"]
    assert chronos("simulate", tmp_path / "out").code == 0


def test_scripts_are_not_written_among_the_controllers(pack):
    result = chronos("explore", pack, "--write", pack / "controllers")
    assert (result.code, len(list((pack / "controllers").iterdir()))) == (2, 1)
