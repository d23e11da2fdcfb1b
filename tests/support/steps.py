"""Steps for tests, written as in a script."""

import json

from chronos_cli.pack.parse.opening import open_section
from chronos_cli.pack.parse.scenario import read_scenario
from chronos_cli.pack.schema.section import Reading
from chronos_cli.source.yaml.reader import read_yaml


def timed_steps(*entries):
    reading = Reading()
    text = json.dumps({"controller": "any", "timeline": entries})
    top = open_section(read_yaml(text.encode(), "test.yml", keep_nulls=True), "script", reading)
    steps = read_scenario(top).steps
    assert reading.faults == []
    return steps


def step(key, value=True):
    return timed_steps({"at": 0, key: value})[0].step
