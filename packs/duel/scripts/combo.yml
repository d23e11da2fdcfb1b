# All three slashes land: none falls inside the immunity of the one before, and the katana keeps up with the knockback.
controller: katana
arena: true
player: {attack_damage: 3}
targets: [{name: dummy, distance: 2.5, health: 20}]
timeline:
  - {at: 0, click: LEFT, every: 350, times: 3}
  - {at: 2s, expect: {targets: {dummy: {health: 11}}}}
