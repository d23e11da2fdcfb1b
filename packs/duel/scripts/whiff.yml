# At 4 blocks the katana cuts the air, and the spear hits it while it recovers.
controller: katana
arena: true
targets:
  - {name: rival, distance: 4, controller: spear, player: {attack_damage: 3}}
timeline:
  - {at: 0, click: LEFT}
  - {at: 100, by: rival, click: LEFT}
  - {at: 0, throughout: 600, expect: {no_events: [hit]}}
  - {at: 400, expect: {state: stagger, health: 17}}
