# Quick and short. It must get close, and then it is hard to answer.
setting:
  client_controller_id: fighter
  model: ronin
  action:
    # A hit interrupts, unless super armour is open.
    damage: self.tryEnterControlledState('stagger', 300)

state:
  # An early click waits until buffer_at, so the hits stay 10 ticks apart and none is swallowed.
  slash1:
    controller: main
    state_name: attack1
    duration: 600
    group: attack
    buffer_at: 450
    windows:
      derive: {start: 200, end: 600}
    execute:
      step:
        at: 50
        expression: self.dash(0.3, 0)
      cut:
        at: 200
        expression: &cut |
          for (enemy in self.getLivingEntitiesInCone(2, 120)) {
            self.attack(enemy)
          }

  # Each hit knocks the enemy back, so the next move steps after it.
  slash2:
    controller: main
    state_name: attack2
    duration: 650
    group: attack
    buffer_at: 450
    windows:
      derive: {start: 200, end: 650}
    execute:
      step:
        at: 50
        expression: self.dash(0.7, 0)
      cut:
        at: 250
        expression: *cut

  slash3:
    controller: main
    state_name: attack3
    duration: 900
    group: attack
    windows:
      cancel: {start: 700, end: 900}
    execute:
      step:
        at: 100
        expression: self.dash(0.7, 0)
      cut:
        at: 350
        expression: *cut

  # Right click crosses the gap.
  flash:
    controller: main
    state_name: special
    duration: 1000
    group: attack
    cooldown: {enable: true, time: 4000, group: special}
    windows:
      cancel: {start: 800, end: 1000}
    execute:
      rush:
        at: 200
        expression: self.dash(1.6, 0)
      cut:
        at: 400
        expression: *cut

  dodge:
    controller: main
    state_name: dodge
    duration: 500
    cooldown: {enable: true, time: 1500, group: dodge}
    windows:
      invincible: {start: 0, end: 300}
      cancel: {start: 350, end: 500}
    execute:
      hop:
        expression: self.dashBack(0.7, 0)

  stagger:
    controller: main
    state_name: stagger
    duration: 300

combo:
  slash1:
    input: {type: MOUSE_CLICK, value: LEFT}
    derive:
      slash2:
        input: {type: MOUSE_CLICK, value: LEFT}
        derive:
          slash3:
            input: {type: MOUSE_CLICK, value: LEFT}
  flash:
    input: {type: MOUSE_CLICK, value: RIGHT}
  dodge:
    input: {type: KEY_PRESS, value: dodge}
