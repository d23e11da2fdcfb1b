profession: rpg:priest
until: 4s
player:
  health: 10
  main_hand: {weapon: {kind: staff}}
  papi: {"%rpg_silenced%": "no"}
timeline:
  - {at: 0, click: LEFT}
  - {at: 0, expect: {controller: 权杖, state: 重砸}}
  # The prayer starts when a held key is released.
  - {at: 1s, key_down: 技能一}
  - {at: 1.8s, key_up: 技能一}
  - {at: 2.3s, expect: {state: 祈祷, health: 16}}
  - {at: 3s, set: {speed: 0.2, papi: {"%rpg_silenced%": "yes"}}}
  - {at: 3s, expect: {controller: 短剑, client: {main: {state: walk}}}}
