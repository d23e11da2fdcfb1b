import pytest

from chronos_cli.pack.records.steps.catalog import STEPS
from chronos_cli.pack.schema.catalog import linked_schema
from support.steps import step, timed_steps

WRITTEN = [
    *({key: "LEFT"} for key in ("click", "mouse_down", "mouse_up")),
    *({key: "a"} for key in ("press", "key_down", "key_up", "try_state", "set_controller", "reload")),
    *({key: "a"} for key in ("equip", "unequip", "unlock")),
    *({key: True} for key in ("remove_controller", "reload", "dash", "parry")),
    {"action": "JUMP", "every": 100},
    {"set": {"speed": 0.2, "swing": {"hand": "left", "item": None}, "permissions": ["a"], "ladder": None}},
    {"hurt": 1.5, "every": 12.5, "times": 3},
    {"hurt": {"amount": 2, "from": "ogre"}},
    {"control": {"state": "a", "for": 300}},
    {"set_profession": "my:mage"},
    {"override": {"controller": "a", "for": 300, "restore": "EXPLICIT", "to": "b"}},
    {"end_override": True},
    {"cancel_aim": True},
    {"lag": 250},
    {"move": "forward"},
    {"face": "ogre"},
    {"switch_form": 1},
    {"attack": "up"},
    {"cast": "soul"},
    {"param": {"pace": 0.5, "leap": True, "mark": [0, 1, -2]}},
    {"viewer": {"name": "far", "distance": 5, "latency": 200, "visible": False}},
    {"expect": {"events": [{"type": "hit"}]}, "within": 200},
]


@pytest.mark.parametrize("written", WRITTEN, ids=str)
def test_a_step_is_written_back_as_it_was_read(written):
    entry = {"at": 50, **written}
    assert [timed.to_data() for timed in timed_steps(entry)] == [entry]


def test_each_step_of_the_schema_has_a_class_and_an_example():
    keys = linked_schema("script", True)["properties"]["timeline"]["items"]["properties"].keys()
    assert (
        keys - {"at", "every", "times", "by", "within", "throughout"}
        == STEPS.keys()
        == {next(iter(it)) for it in WRITTEN}
    )


@pytest.mark.parametrize(
    ("key", "value", "names"),
    [
        ("press", "a", [("key", "a")]),
        ("click", "LEFT", []),
        ("hurt", 1, []),
        ("control", {"state": "a"}, [("state", "a")]),
        ("param", {"a": 1, "b": 2}, [("parameter", "a"), ("parameter", "b")]),
    ],
)
def test_a_step_gives_its_names(key, value, names):
    assert [(kind, name.text) for kind, name in step(key, value).names()] == names
