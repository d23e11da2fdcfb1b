"""The scripts that explore and balance write."""

from chronos_cli.loader import PackLoader
from chronos_cli.scenario.script_folder import ScriptFolder
from chronos_cli.source.yaml.reader import read_yaml
from support.packs import EXAMPLES


def test_each_step_has_one_line_and_a_name_that_looks_like_a_number_stays_a_name(tmp_path):
    timeline = [{"at": 0, "expect": {"state": name}} for name in ("1e3", "0o7", "on", "斩", "two\nlines")]
    folder = ScriptFolder(PackLoader(EXAMPLES / "starter").load(), tmp_path, "explore")
    folder.write(("sword", "cut"), {"timeline": timeline})
    data = folder.written[0].read_bytes()
    assert read_yaml(data, "cut.yml").root["timeline"] == timeline
    assert len(data.partition(b"timeline:")[2].strip().splitlines()) == len(timeline)
