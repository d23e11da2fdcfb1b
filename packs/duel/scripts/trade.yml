# The katana hits first, but the greatsword's super armour keeps its swing going. Both are hurt.
controller: greatsword
arena: true
player: {attack_damage: 5}
targets:
  - {name: rival, distance: 2, controller: katana, player: {attack_damage: 3}}
timeline:
  - {at: 0, click: LEFT}
  - {at: 100, by: rival, click: LEFT}
  - {at: 300, expect: {state: cleave1, health: 17, events: [{type: refused, reason: super_armor}]}}
  - {at: 500, expect: {events: [{type: hit, damage: 5}], targets: {rival: {state: stagger, health: 15}}}}
