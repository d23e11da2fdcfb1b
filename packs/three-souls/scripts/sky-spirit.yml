# An extra jump in mid-air; then the bird, which first makes the player invincible and then shields.
form: SkyForm
player: {on_ground: false}
targets: [{name: brute, distance: 2}]
timeline:
  - {at: 0, cast: spirit1}
  - {at: 0, expect: {state: SkyStep, resources: {SpiritPower: 60}}}
  - {at: 50, expect: {position: {up: 4}}}
  - {at: 1000, set: {on_ground: true}}
  - {at: 1000, expect: {position: {up: 0}, resources: {SpiritPower: 70}}}
  - {at: 1050, cast: spirit2}
  - {at: 1050, expect: {state: SpiritBird, resources: {SpiritPower: 0.5}}}
  - {at: 1300, hurt: {amount: 8, from: brute}}
  - {at: 1300, expect: {health: 20, effects: {SpiritBird: {absorb: 6}}, targets: {brute: {health: 96}}}}
  - {at: 1800, hurt: {amount: 8, from: brute}}
  - {at: 1800, expect: {health: 18, effects: {}, targets: {brute: {health: 92}}}}
