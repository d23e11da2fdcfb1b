profession: rpg:ranger
until: 6s
targets:
  - {name: near, distance: 2}
  - {name: far, distance: 8}
timeline:
  # A skill waits for the cancel window of the running move.
  - {at: 0, click: LEFT}
  - {at: 100, press: 技能一}
  - {at: 100, expect: {state: 刺击, events: [{type: refused, reason: window_closed}]}}
  - {at: 250, press: 技能一}
  - {at: 250, expect: {state: 后跃, events: [{type: call, function: dashBack, args: [1.2, 0.3]}]}}
  # The bow takes over once the leap has ended.
  - {at: 400, set: {main_hand: {weapon: {controller: 长弓}}}}
  - {at: 700, expect: {controller: 长弓}}
  - {at: 1s, click: LEFT}
  - {at: 1.3s, expect: {events: [{type: hit, target: near}]}}
  # Arrow rain needs its key held.
  - {at: 2s, press: 技能二}
  - {at: 2s, expect: {state: null}}
  - {at: 2.5s, key_down: 技能二}
  - {at: 3s, expect: {state: 瞄准}}
  - {at: 4.5s, expect: {targets: {near: {health: 98}, far: {health: 98}}}}
  - {at: 5s, press: 技能一}
  - {at: 5s, expect: {state: 后跃}}
  - {at: 5.8s, set_controller: 权杖}
  - {at: 5.8s, expect: {controller: 长弓, events: [{type: refused, reason: not_allowed}]}}
