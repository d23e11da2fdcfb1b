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
