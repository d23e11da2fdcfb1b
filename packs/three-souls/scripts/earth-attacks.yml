# Slow, wide attacks that damage does not interrupt. The third also hurts a target behind the player.
form: EarthForm
targets:
  - {name: boss, distance: 3.5, health: 300}
  - {name: flank, distance: 3, angle: 50, health: 300}
  - {name: behind, distance: 4, angle: 180}
timeline:
  - {at: 0, attack: normal, every: 600, times: 3}
  - {at: 0, expect: {no_events: [{type: hit}]}, throughout: 250}
  - {at: 100, hurt: {amount: 3, from: boss}}
  - {at: 300, expect: {state: attack1, health: 17, targets: {boss: {health: 280}, flank: {health: 280}}}}
  - {at: 900, expect: {state: attack2, targets: {boss: {health: 255}, behind: {health: 100}}}}
  - {at: 1650, expect: {state: attack3, targets: {boss: {health: 200}, behind: {health: 85}}}}
  - {at: 2200, attack: up}
  - {at: 2550, expect: {state: up, targets: {boss: {health: 175}}}}
  - {at: 3000, set: {on_ground: false}, attack: normal}
  - {at: 3300, expect: {state: air, targets: {boss: {health: 155}}}}
  - {at: 3700, attack: down}
  - {at: 4100, expect: {state: down, targets: {boss: {health: 125}}}}
