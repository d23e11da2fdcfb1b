# A test for "chronos simulate". The plugin never reads it.
controller: sword
timeline:
  - { at: 0, click: LEFT }
  - { at: 100, expect: { state: slash1 } }
  # Try 200 here, before the derive window opens, and see what the trace says.
  - { at: 400, click: LEFT }
  - { at: 450, expect: { state: slash2, client: { main: { state: attack2 } } } }
  - { at: 1500, expect: { state: null, client: { main: { state: idle } } } }
