# In the arena, the charged cut's MythicMobs skill reaches a target that the blade does not.
controller: katana
arena: true
until: 2s
clips: {iai-ready: 200}
targets:
  - {name: dummy, distance: 5.5}
timeline:
  - {at: 0, mouse_down: LEFT}
  - {at: 950, mouse_up: LEFT}
  - {at: 1100, expect: {events: [{type: hit, target: dummy, skill: BladeWave, damage: 6.4}]}}
