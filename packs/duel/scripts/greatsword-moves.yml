# Each move of the greatsword, and a blow that comes while no super armour is open.
controller: greatsword
arena: true
timeline:
  - {at: 0, click: LEFT, every: 750, times: 3}
  - {at: 950, expect: {state: cleave2}}
  - {at: 1900, expect: {state: crush}}
  - {at: 4s, click: RIGHT}
  - {at: 4s, expect: {state: quake}}
  - {at: 5.5s, press: dodge}
  - {at: 5.5s, expect: {state: dodge}}
  - {at: 7s, hurt: 2}
  - {at: 7s, expect: {state: stagger}}
