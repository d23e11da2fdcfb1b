# The thrust reaches the katana, but inside the dodge's invincible window. The katana answers with its dash.
controller: katana
arena: true
player: {attack_damage: 3}
targets:
  - {name: rival, distance: 2.5, controller: spear, player: {attack_damage: 3}}
timeline:
  - {at: 0, by: rival, click: LEFT}
  - {at: 250, press: dodge}
  - {at: 300, expect: {health: 20, targets: {rival: {events: [{type: hit, outcome: dodged}]}}}}
  - {at: 600, click: RIGHT}
  - {at: 1s, expect: {targets: {rival: {health: 17}}}}
