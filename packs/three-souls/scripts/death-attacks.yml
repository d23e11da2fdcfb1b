# Each hit leaves a mark, and the third detonates them all.
form: DeathForm
targets: [{name: victim, distance: 2.5, health: 200}]
timeline:
  - {at: 0, attack: normal, every: 400, times: 3}
  - {at: 150, expect: {state: attack1, targets: {victim: {health: 188, effects: {mark: {stacks: 1}}}}}}
  - {at: 550, expect: {state: attack2, targets: {victim: {health: 176, effects: {mark: {stacks: 2}}}}}}
  - at: 1050
    expect:
      events: [{type: hit, source: attack3, damage: 18}, {type: hit, source: detonate, damage: 18}]
      targets: {victim: {health: 140, effects: {}}}
  - {at: 1500, attack: up}
  - {at: 2000, set: {on_ground: false}, attack: normal}
  - {at: 2500, attack: down}
  - {at: 2700, expect: {state: down, targets: {victim: {health: 101, effects: {mark: {stacks: 3}}}}}}
