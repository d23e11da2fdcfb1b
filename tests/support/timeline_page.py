"""Packs for the tests of the timeline page, and the data inside a page."""

import json
import re

# The arm is a rod from the shoulder at y = 24 down to y = 12. The clip "punch" lifts it by 90 degrees in 0.5 s.
MODEL = {
    "meta": {"format_version": "4.10", "model_format": "bedrock"},
    "elements": [
        {"uuid": "trunk", "from": [-4, 0, -2], "to": [4, 24, 2]},
        {"uuid": "rod", "from": [4, 12, -1], "to": [6, 24, 1]},
    ],
    "outliner": [
        {
            "name": "body",
            "uuid": "body",
            "origin": [0, 0, 0],
            "children": ["trunk", {"name": "arm", "uuid": "arm", "origin": [5, 24, 0], "children": ["rod"]}],
        }
    ],
    "animations": [
        {"name": "stand", "loop": "loop", "length": 1, "animators": {}},
        {
            "name": "punch",
            "loop": "hold",
            "length": 0.5,
            "animators": {
                "arm": {
                    "name": "arm",
                    "type": "bone",
                    "keyframes": [
                        {"channel": "rotation", "time": 0, "data_points": [{"x": 0, "y": 0, "z": 0}]},
                        {"channel": "rotation", "time": 0.5, "data_points": [{"x": -90, "y": 0, "z": 0}]},
                    ],
                }
            },
        },
    ],
}

BOXER = f"""
--- chronos.toml
models = ["models"]
--- models/boxer.bbmodel
{json.dumps(MODEL)}
--- client/boxer.yml
main:
  initial_state: idle
  states:
    punch: {{animation: punch, inTick: 0}}
    idle: {{animation: stand, inTick: 4}}
--- controllers/boxer.yml
setting:
  client_controller_id: boxer
  model: boxer
  action: {{init: var.focus = 0}}
state:
  jab:
    controller: main
    state_name: punch
    duration: 600
    windows:
      derive: {{start: 300, end: 500}}
    execute:
      strike: {{at: 100, expression: var.focus += 5}}
  cross: {{controller: main, state_name: punch, duration: 600}}
combo:
  jab:
    input: {{type: MOUSE_CLICK, value: LEFT}}
    derive:
      cross:
        input: {{type: MOUSE_CLICK, value: RIGHT}}
--- scripts/early.yml
controller: boxer
until: 2s
timeline:
  - {{at: 0, click: LEFT}}
  - {{at: 200, click: RIGHT}}
  - {{at: 200, expect: {{state: jab}}}}
--- scripts/wrong.yml
controller: boxer
until: 2s
timeline:
  - {{at: 0, click: LEFT}}
  - {{at: 500, expect: {{state: cross}}}}
  - {{at: 1500, expect: {{health: 3}}}}
"""

TEN_MINUTES = """
--- scripts/long.yml
controller: boxer
until: 600s
timeline:
  - {at: 0, click: LEFT, every: 1500}
  - {at: 200, click: RIGHT, every: 350}
"""

ODD_NAMES = (
    "</script><script>window.broken=1</script>",
    "<img src=x onerror=window.broken=1>",
    "<!--<script>",
    "\"'&amp;{tick}{{7*7}}",
    "太刀・一の型",
    "a\u2028b",
    "__proto__",
    "constructor",
)


def boxer_with(**parts):
    """The pack, with these parts of its model replaced."""
    return BOXER.replace(json.dumps(MODEL), json.dumps(MODEL | parts))


def pack_named(name):
    """Its state, execute, sub-controller, client state, clip, target and variable all have this name."""
    quoted = json.dumps(name)
    return f"""
--- client/odd.yml
{quoted}:
  initial_state: idle
  states:
    {quoted}: {{animation: {quoted}, inTick: 0}}
    idle: {{animation: stand}}
--- controllers/odd.yml
setting: {{client_controller_id: odd}}
state:
  {quoted}:
    controller: {quoted}
    state_name: {quoted}
    duration: 600
    execute:
      {quoted}: {{expression: "1"}}
combo:
  {quoted}:
    input: {{type: MOUSE_CLICK, value: LEFT}}
--- scripts/odd.yml
controller: odd
vars: {{{quoted}: 7}}
targets: [{{name: {quoted}, health: 20}}]
timeline:
  - {{at: 0, click: LEFT}}
  - {{at: 0, expect: {{state: null}}}}
"""


def runs_of(page):
    blocks = re.findall(r'<script class="run" type="application/json">(.*?)</script>', page.read_text("utf-8"))
    return [json.loads(block) for block in blocks]
