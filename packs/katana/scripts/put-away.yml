# A change of controller waits for the move to end; a reload does not.
controller: katana
until: 2s
timeline:
  - {at: 0, click: LEFT}
  - {at: 100, set_controller: unarmed}
  - {at: 100, expect: {controller: katana}, throughout: 550}
  - {at: 700, expect: {controller: unarmed, vars: {}}}
  - {at: 1s, press: dodge}
  - {at: 1.2s, reload: true}
  - {at: 1.2s, expect: {state: null, events: [{type: leave, state: roll, cause: reload}]}}
  # Another plugin can put the player into a state, or ask for one, which may be refused.
  - {at: 1.5s, control: {state: stagger, for: 200}}
  - {at: 1.6s, try_state: roll}
  - {at: 1.6s, expect: {state: stagger, events: [{type: refused, reason: blocked_group}]}}
  - {at: 1.75s, try_state: roll}
  - {at: 1.75s, expect: {state: roll}}
