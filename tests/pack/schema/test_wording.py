"""What the advice on a bad value claims."""

import pytest

from chronos_cli import api

CLIENT = "--- client/hero.yml\nmain: {initial_state: a, states: {a: {animation: a, inTick: VALUE}}}\n"
CONFIG = "--- chronos.toml\n[server]\nimmunity = VALUE\n"


@pytest.mark.parametrize(
    ("files", "value", "advice"),
    [
        (CLIENT, '"3"', "remove the quotes: with them the server uses the default"),
        (CLIENT, "2.5", "round it: the server cuts off the fraction"),
        (CONFIG, '"3"', "remove the quotes"),
        (CONFIG, "2.5", "round it"),
    ],
)
def test_it_speaks_of_the_server_only_in_a_file_that_the_server_reads(pack_folder, files, value, advice):
    found = api.validate(api.load(pack_folder(files.replace("VALUE", value))))
    assert [str(each.mend) for each in found if each.rule == "wrong-type"] == [advice]
