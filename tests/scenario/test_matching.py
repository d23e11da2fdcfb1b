import pytest

from chronos_cli.scenario.matching import mismatches
from chronos_cli.source.yaml.reader import read_yaml

FRAME = {
    "state": "1",
    "windows": ["cancel", "derive"],
    "client": {"main": {"suppressed": False, "clips": {"run": 0.3333, "walk": 0.6667}}},
    "vars": {"rage": 1, "log": [1, 2]},
    "effects": {"shield": {"left": 5}},
    "events": [{"type": "enter", "state": "1"}, {"type": "call", "function": "dash", "args": [1, 0.5]}],
}


def differences(text):
    return mismatches(read_yaml(text.encode(), "script.yml", keep_nulls=True).root, FRAME)


@pytest.mark.parametrize(
    "wanted",
    [
        "state: 1",
        "windows: [derive, cancel]",
        "windows: derive",
        "client: {main: {clips: {run: 0.333, stand: 0}}}",
        "vars: {rage: 1.0, log: [1, 2], unset: null}",
        "effects: [shield]",
        "events: [{type: call, args: [1, 0.5]}, enter]",
        "no_events: [{type: enter, state: other}, refused]",
        "no_events: []",
        "events: {function: dash}",
    ],
)
def test_a_part_of_the_frame_matches(wanted):
    assert differences(wanted) == []


@pytest.mark.parametrize(
    ("wanted", "path"),
    [
        ("state: null", "state"),
        ("windows: [derive]", "windows"),
        ("windows: []", "windows"),
        ("client: {main: {clips: {run: 0.34}}}", "client.main.clips.run"),
        ("client: {main: {suppressed: 0}}", "client.main.suppressed"),
        ("client: {arms: {state: idle}}", "client.arms"),
        ("vars: {rage: true}", "vars.rage"),
        ("vars: {rage: .nan}", "vars.rage"),
        ("vars: {log: [1]}", "vars.log"),
        ("vars: {}", "vars"),
        ("events: []", "events"),
        ("events: [{type: enter, state: other}]", "events"),
        ("no_events: [call]", "no_events"),
        ("no_events: [{function: dash}]", "no_events"),
    ],
)
def test_a_difference_is_named_by_its_path(wanted, path):
    assert [".".join(found.path) for found in differences(wanted)] == [path]
