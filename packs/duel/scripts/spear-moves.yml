# Each move of the spear, with nobody to hit.
controller: spear
arena: true
timeline:
  - {at: 0, click: LEFT, every: 500, times: 3}
  - {at: 600, expect: {state: thrust2}}
  - {at: 1200, expect: {state: sweep}}
  - {at: 3s, click: RIGHT}
  - {at: 3s, expect: {state: lunge}}
  - {at: 4s, press: dodge}
  - {at: 4s, expect: {state: dodge}}
