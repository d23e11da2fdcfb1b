# A parry that explodes once, a circle that weakens, and a chain that holds the nearest enemy.
form: DeathForm
targets:
  - {name: knight, distance: 2}
  - {name: archer, distance: 9, angle: 30}
timeline:
  - {at: 0, cast: spirit1}
  - {at: 0, expect: {state: Backlash, resources: {SpiritPower: 55}}}
  - {at: 400, parry: true}
  - {at: 500, hurt: {amount: 6, from: knight}}
  - {at: 500, expect: {health: 20, effects: {}, targets: {knight: {health: 65}, archer: {health: 100}}}}
  - {at: 700, parry: true}
  - {at: 800, hurt: {amount: 6, from: knight}}
  - {at: 800, expect: {health: 20, targets: {knight: {health: 65}}}}
  - {at: 1050, cast: spirit2}
  - {at: 1050, expect: {state: FateDomain, resources: {SpiritPower: 0.5}}}
  - {at: 1500, hurt: {amount: 6, from: knight}}
  - {at: 1500, expect: {health: 17}}
  - {at: 1600, hurt: {amount: 6, from: archer}}
  - {at: 1600, expect: {health: 11}}
  - {at: 2000, cast: soul}
  - {at: 2000, expect: {state: SoulChain, resources: {SoulPower: 0}}}
  - at: 2600
    expect:
      effects: {SoulChain: {entity: chain, remaining: 3000}}
      targets: {knight: {effects: {SoulChain: {type: bind}}, stats: {speed: 0}}, archer: {effects: {}}}
  - {at: 3000, hurt: {amount: 6, from: knight}}
  - {at: 3000, expect: {health: 11}}
  - {at: 5600, expect: {effects: {}, targets: {knight: {health: 45, effects: {}}}}}
