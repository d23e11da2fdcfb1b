# Three clicks make three hits. The click at 250 ms is too early, and the trace says why.
controller: katana
until: 2s
player: {attack_damage: 6}
targets:
  - {name: dummy, distance: 2, angle: 0, health: 100}
timeline:
  - {at: 0, click: LEFT}
  - {at: 250, click: LEFT}
  - {at: 250, expect: {state: slash1, events: [{type: refused, reason: window_closed}]}}
  - {at: 400, click: LEFT}
  - {at: 450, expect: {state: slash2, client: {main: {clips: {slash-1: 0.5, slash-2: 0.5}}}}}
  - {at: 600, click: LEFT}
  - {at: 600, expect: {state: slash2}, throughout: 200}
  - {at: 950, expect: {state: slash3}}
  - {at: 2s, expect: {state: null, vars: {spirit: 30}, targets: {dummy: {health: 82}}}}
