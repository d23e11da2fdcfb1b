# Two bots fight. Change the seed for another duel, or save this one with --record.
controller: katana
arena: true
bot: pressure
seed: 1
player: {attack_damage: 5}
targets:
  - {name: rival, distance: 6, controller: spear, player: {attack_damage: 5}, bot: mash}
until: 10s
timeline:
  - {at: 0, within: 10s, expect: {events: [{type: hit, target: rival, outcome: full}]}}
