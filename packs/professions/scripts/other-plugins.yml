profession: rpg:ranger
until: 3s
timeline:
  # Another plugin lends the bow for a second, in the middle of a stab.
  - {at: 0, click: LEFT}
  - {at: 100, override: {controller: 长弓, for: 1s}}
  - {at: 100, expect: {controller: 长弓, state: null}}
  - {at: 1.1s, expect: {controller: 短剑}}
  # A click waits until the server catches up.
  - {at: 1.2s, lag: 300}
  - {at: 1.3s, click: LEFT}
  - {at: 1.45s, expect: {state: null}}
  - {at: 1.5s, expect: {state: 刺击}}
  # A priest may not use the bow.
  - {at: 2.5s, set_profession: "rpg:priest"}
  - {at: 2.6s, override: {controller: 长弓, for: 1s}}
  - {at: 2.6s, expect: {events: [{type: refused, reason: not_allowed}]}}
