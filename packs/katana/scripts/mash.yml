# Fast clicking repeats the combo. The third hit gets faster once spirit reaches 50.
controller: katana
until: 4s
targets:
  - {name: dummy}
timeline:
  - {at: 0, click: LEFT, every: 100, times: 30}
  - {at: 0, expect: {state: slash3}, within: 1s}
  - {at: 1650, expect: {events: [{type: enter, state: slash1, cause: pre_input}]}}
  - {at: 2750, expect: {state: slash3, state_time: 250}}
