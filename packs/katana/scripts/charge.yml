# A full charge cuts and sheathes. A short one only sheathes.
controller: katana
until: 4s
clips: {iai-ready: 200}
timeline:
  - {at: 0, mouse_down: LEFT}
  - {at: 150, expect: {state: charge, move_limit: 0, client: {main: {segment: in}}}}
  - {at: 950, mouse_up: LEFT}
  - {at: 1100, expect: {events: [{type: call, function: castMythicMobSkill, args: [BladeWave, 0.8]}]}}
  - {at: 1750, expect: {state: sheathe}}
  - {at: 3s, mouse_down: LEFT}
  - {at: 3.4s, mouse_up: LEFT}
  - {at: 3.4s, expect: {state: sheathe}}
