# Slow and wide. Once a swing is under way, super armour lets it take a hit and still land its own.
setting:
  client_controller_id: fighter
  model: knight
  action:
    # A hit interrupts, unless super armour is open.
    damage: self.tryEnterControlledState('stagger', 300)

state:
  cleave1:
    controller: main
    state_name: attack1
    duration: 1100
    group: attack
    buffer_at: 950
    windows:
      super_armor: {start: 300, end: 600}
      derive: {start: 500, end: 1100}
    execute:
      step:
        at: 300
        expression: self.dash(0.4, 0)
      cut:
        at: 500
        expression: &cut |
          for (enemy in self.getLivingEntitiesInCone(2.6, 150)) {
            self.attack(enemy)
          }

  cleave2:
    controller: main
    state_name: attack2
    duration: 1100
    group: attack
    buffer_at: 950
    windows:
      super_armor: {start: 300, end: 600}
      derive: {start: 500, end: 1100}
    execute:
      step:
        at: 300
        expression: self.dash(0.7, 0)
      cut:
        at: 500
        expression: *cut

  crush:
    controller: main
    state_name: attack3
    duration: 1400
    group: attack
    windows:
      super_armor: {start: 0, end: 700}
      cancel: {start: 1150, end: 1400}
    execute:
      step:
        at: 350
        expression: self.dash(0.7, 0)
      cut:
        at: 600
        expression: |
          for (enemy in self.getLivingEntitiesInBox(2, 3.6, 4)) {
            self.attack(enemy)
          }

  # Right click leaps, and hits all round on landing.
  quake:
    controller: main
    state_name: special
    duration: 1600
    group: attack
    cooldown: {enable: true, time: 6000, group: special}
    windows:
      super_armor: {start: 0, end: 900}
      cancel: {start: 1350, end: 1600}
    execute:
      leap:
        at: 150
        expression: self.dash(0.5, 0.42)
      land:
        at: 750
        expression: |
          for (enemy in self.getLivingEntitiesInRing(0, 3.2)) {
            self.attack(enemy)
          }

  dodge:
    controller: main
    state_name: dodge
    duration: 500
    cooldown: {enable: true, time: 2500, group: dodge}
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
  cleave1:
    input: {type: MOUSE_CLICK, value: LEFT}
    derive:
      cleave2:
        input: {type: MOUSE_CLICK, value: LEFT}
        derive:
          crush:
            input: {type: MOUSE_CLICK, value: LEFT}
  quake:
    input: {type: MOUSE_CLICK, value: RIGHT}
  dodge:
    input: {type: KEY_PRESS, value: dodge}
