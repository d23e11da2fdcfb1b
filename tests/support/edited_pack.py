"""The small pack that the tests of the editor work on."""

import json

from support.packs import write_pack

CLIENT = """\
main:
  initial_state: idle
  states:
    swing: {animation: cut}
    roll: {animation: tumble}
    idle: {animation: rest}
"""
SWORD = """\
# The first weapon.
setting:
  client_controller_id: hero
  model: knight
  action:
    init: var.spirit = 0

state:
  斩击:
    controller: main
    state_name: swing
    duration: 600
    group: attack
    windows:
      derive: {start: 300, end: 550}
    execute:
      hit:
        at: 200
        expression: |
          var.spirit += 1 // 😀
          self.dash(1, 0.5)
  dodge:
    controller: main
    state_name: roll
    duration: 400
    speed: 2
    conditions:
      blocked_group: [attack]
      expression: "var.spirit > 0 && self.getState() != '斩击'"

combo:
  斩击:
    input: {type: MOUSE_CLICK, value: LEFT}
  dodge:
    input: {type: KEY_PRESS, value: evade}
"""
SCRIPT = """\
controller: sword
timeline:
  - {at: 0, click: LEFT}
  - {at: 100, expect: {state: 斩击}}
"""
_CLIPS = {
    "cut": {"animation_length": 0.6, "bones": {"arm": {"rotation": [0, 0, 9]}}},
    "tumble": {"animation_length": 0.4},
    "rest": {"animation_length": 2, "loop": True},
}


def write_edited_pack(folder):
    files = {
        "client/hero.yml": CLIENT,
        "controllers/sword.yml": SWORD,
        "scripts/slash.yml": SCRIPT,
        "keybinding.yml": "category: Combat\nkeys: {evade: R}\n",
        "models/knight.animation.json": json.dumps({"format_version": "1.8.0", "animations": _CLIPS}) + "\n",
    }
    return write_pack(folder, "".join(f"--- {name}\n{text}" for name, text in files.items()))
