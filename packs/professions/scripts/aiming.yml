profession: rpg:priest
until: 5s
player:
  main_hand: {weapon: {kind: staff}}
  papi: {"%rpg_silenced%": "no"}
# What the other plugin's handler answers.
handlers: {"rpg:holy_fire": END_STATE}
timeline:
  # An aim that runs out casts nothing, and starts no cooldown.
  - {at: 0, press: 技能二}
  - {at: 0, expect: {aiming: "rpg:judgement", state: null}, throughout: 1950}
  - {at: 2s, expect: {aiming: null, state: null}}
  # A second press casts.
  - {at: 3s, press: 技能二}
  - {at: 3.5s, press: 技能二}
  - {at: 3.5s, expect: {aiming: null, state: 审判}}
  # The move reads its own cooldown from a placeholder. Then the handler ends it early.
  - {at: 3.6s, expect: {vars: {冷却: "4900"}}}
  - {at: 3.7s, expect: {state: null}}
