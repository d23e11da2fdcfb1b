# The ogre roars at 4 s and at 8 s, and stomps 800 ms after each roar. The first stomp is dodged. The second staggers.
controller: katana
arena: true
player: {attack_damage: 3}
targets: [{name: ogre, distance: 19, mob: Ogre}]
until: 9500
timeline:
  - {at: 4650, press: dodge}
  - {at: 4800, expect: {state: dodge, health: 20}}
  - {at: 8s, move: forward}
  - {at: 8600, move: stop}
  - {at: 8800, expect: {state: stagger, targets: {ogre: {events: [{type: hit, skill: OgreStomp}]}}}}
  - {at: 9500, expect: {state: stagger}}
