# The charm's fan reaches a target that the blade cannot.
form: SkyForm
targets: [{name: dummy, distance: 3.5}]
timeline:
  - {at: 0, equip: Plume}
  - {at: 0, attack: normal, every: 250, times: 3}
  - {at: 650, expect: {weapon: FeatherFan, state: attack3, targets: {dummy: {health: 80}}}}
  - {at: 1000, attack: up}
  - {at: 1100, expect: {targets: {dummy: {health: 75, effects: [launch]}}}}
  - {at: 1350, set: {on_ground: false}, attack: normal}
  - {at: 1650, attack: down}
  - {at: 2000, set: {on_ground: true}, unequip: Plume, attack: normal}
  - {at: 2000, expect: {weapon: SkyBlade, targets: {dummy: {health: 62}}}, throughout: 250}
