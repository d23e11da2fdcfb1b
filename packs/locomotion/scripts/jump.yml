# A jump, and then a step off a ledge.
controller: walker
bones: all
until: 60t
timeline:
  - {at: 4t, set: {jumping: true, on_ground: false}}
  - {at: 5t, expect: {client: {main: {state: leap, clips: {take_off: 1}}}}}
  - {at: 7t, expect: {events: [{type: clip_event, kind: sound, name: jump}]}}
  - {at: 9t, expect: {client: {main: {state: leap, clips: {rise: 1}}}}}
  - {at: 10t, set: {jumping: false}}
  - {at: 14t, expect: {client: {main: {state: fall}}}}
  - {at: 22t, set: {on_ground: true}}
  - {at: 22t, expect: {client: {main: {state: land}}, move_limit: 0.5, locks: [JUMP]}, throughout: 4t}
  - {at: 24t, expect: {events: [{type: clip_event, kind: named, name: dust}]}}
  - {at: 27t, expect: {client: {main: {state: move}}, locks: []}}

  - {at: 40t, set: {on_ground: false}}
  - {at: 40t, expect: {client: {main: {state: fall}}}}
  - {at: 48t, set: {on_ground: true}}
  - {at: 48t, expect: {client: {main: {state: move, clips: {stand: 1}}}}, within: 10t}
