# Long and narrow. It wins at a distance, and a step to the side beats it.
setting:
  client_controller_id: fighter
  model: lancer
  action:
    # A hit interrupts, unless super armour is open.
    damage: self.tryEnterControlledState('stagger', 300)

state:
  thrust1:
    controller: main
    state_name: attack1
    duration: 800
    group: attack
    buffer_at: 600
    windows:
      derive: {start: 300, end: 800}
    execute:
      stab:
        at: 300
        expression: &stab |
          for (enemy in self.getLivingEntitiesInBox(1.4, 4.2, 4)) {
            self.attack(enemy)
          }

  thrust2:
    controller: main
    state_name: attack2
    duration: 800
    group: attack
    buffer_at: 600
    windows:
      derive: {start: 300, end: 800}
    execute:
      step:
        at: 100
        expression: self.dash(0.4, 0)
      stab:
        at: 300
        expression: *stab

  sweep:
    controller: main
    state_name: attack3
    duration: 1000
    group: attack
    windows:
      cancel: {start: 800, end: 1000}
    execute:
      step:
        at: 150
        expression: self.dash(0.6, 0)
      swing:
        at: 400
        expression: |
          for (enemy in self.getLivingEntitiesInCone(3, 160)) {
            self.attack(enemy)
          }

  # Right click reaches an enemy that backs away.
  lunge:
    controller: main
    state_name: special
    duration: 1200
    group: attack
    cooldown: {enable: true, time: 5000, group: special}
    windows:
      cancel: {start: 1000, end: 1200}
    execute:
      rush:
        at: 350
        expression: self.dash(1.2, 0)
      stab:
        at: 500
        expression: *stab

  dodge:
    controller: main
    state_name: dodge
    duration: 500
    cooldown: {enable: true, time: 2000, group: dodge}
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
  thrust1:
    input: {type: MOUSE_CLICK, value: LEFT}
    derive:
      thrust2:
        input: {type: MOUSE_CLICK, value: LEFT}
        derive:
          sweep:
            input: {type: MOUSE_CLICK, value: LEFT}
  lunge:
    input: {type: MOUSE_CLICK, value: RIGHT}
  dodge:
    input: {type: KEY_PRESS, value: dodge}
