controller: katana
until: 7s
timeline:
  # A roll dodges an attack, which allows a counter. Then the roll has a cooldown.
  - {at: 0, press: dodge}
  - {at: 200, hurt: 5}
  - {at: 450, click: LEFT}
  - {at: 450, expect: {state: counter, health: 20}}
  - {at: 1s, press: dodge}
  - {at: 1s, expect: {events: [{type: refused, reason: cooldown, left: 200}]}}
  # A guard that is raised just in time counters by itself.
  - {at: 1.5s, key_down: guard}
  - {at: 2.1s, hurt: 5}
  - {at: 2.1s, expect: {state: counter, health: 20}}
  - {at: 3s, key_up: guard}
  # Releasing the guard key puts the sword away.
  - {at: 3.5s, key_down: guard}
  - {at: 4.5s, key_up: guard}
  - {at: 4.5s, expect: {state: sheathe}}
  # A hit staggers the player, who cannot roll out of the stagger.
  - {at: 6s, hurt: 5}
  - {at: 6.3s, press: dodge}
  - {at: 6.3s, expect: {state: stagger, health: 15, events: [{type: refused, reason: blocked_group}]}}
