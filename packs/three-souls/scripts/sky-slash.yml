# The slash lunges, passes through two enemies and stops in the third. Hits then restore soul power.
form: SkyForm
targets:
  - {name: first, distance: 3}
  - {name: second, distance: 5}
  - {name: third, distance: 7}
  - {name: fourth, distance: 9}
timeline:
  - {at: 0, cast: soul}
  - {at: 0, expect: {state: SkylightSlash, resources: {SoulPower: 0}}}
  - {at: 300, expect: {position: {ahead: 2}, targets: {first: {distance: 1, health: 100}}}}
  - {at: 350, expect: {projectiles: [{distance: 2}], targets: {first: {health: 55}, second: {health: 100}}}}
  - {at: 450, expect: {projectiles: [], targets: {second: {health: 55}, third: {health: 55}}}}
  - {at: 600, cast: soul}
  - {at: 600, expect: {events: [{type: refused, reason: resource}]}}
  - {at: 700, attack: normal}
  - {at: 750, expect: {resources: {SoulPower: 5}, targets: {fourth: {health: 100}}}}
