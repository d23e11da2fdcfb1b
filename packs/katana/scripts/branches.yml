# The thrust rejoins the combo, and the whirl needs 30 spirit.
controller: katana
until: 5s
vars: {spirit: 10}
targets:
  - {name: ahead, distance: 2, angle: 0}
  - {name: behind, distance: 2, angle: 180}
timeline:
  - {at: 0, click: LEFT}
  - {at: 300, click: RIGHT}
  - {at: 300, expect: {state: thrust}}
  - {at: 800, click: LEFT}
  - {at: 1s, click: RIGHT}
  - {at: 1350, expect: {state: whirl, vars: {spirit: 30}}}
  - {at: 2.5s, expect: {vars: {spirit: 0}, targets: {behind: {health: 98}}}}
  # Back, forward, click.
  - {at: 3s, action: SPRINT_BACK}
  - {at: 3.2s, action: SPRINT}
  - {at: 3.4s, click: LEFT}
  - {at: 3.4s, expect: {state: thrust}}
