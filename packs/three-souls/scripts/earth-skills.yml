# Armour that absorbs damage until it breaks, a stomp that slows, and a shock wave that pushes the crowd away.
form: EarthForm
targets:
  - {name: near, distance: 2}
  - {name: behind, distance: 4, angle: 180}
  - {name: far, distance: 8}
timeline:
  - {at: 0, cast: spirit1}
  - {at: 0, expect: {state: StoneArmor, resources: {SpiritPower: 50}}}
  - {at: 500, hurt: 8}
  - {at: 500, expect: {health: 20, effects: {StoneArmor: {absorb: 4}}}}
  - {at: 600, hurt: 8}
  - {at: 600, expect: {health: 16, effects: {StoneArmor: null}}}
  - {at: 1050, cast: spirit2}
  - {at: 1050, expect: {state: FissureStomp, resources: {SpiritPower: 0.5}}}
  - {at: 1550, expect: {targets: {near: {stats: {speed: 0.6}}, far: {stats: {speed: 1}}}}, throughout: 2950}
  - {at: 2000, cast: soul}
  - {at: 2000, expect: {state: EarthWrath, resources: {SoulPower: 0}}}
  - at: 2700
    expect:
      targets:
        near: {health: 40, distance: 5}
        behind: {health: 40, distance: 7}
        far: {health: 100, distance: 8}
  - {at: 4550, expect: {targets: {near: {effects: {}, stats: {speed: 1}}}}}
