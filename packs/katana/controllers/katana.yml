setting:
  client_controller_id: katana
  extends: unarmed
  input_buffer: {max_size: 4, lifetime: 500}
  action:
    init: var.spirit = 0
    damage: |
      var.spirit = math.max(0, var.spirit - 10)
      self.tryEnterControlledState('stagger', 400)

state:
  # Three clicks. Each hit builds spirit. Hits are at least 500 ms apart, or Minecraft would ignore them.
  slash1:
    controller: main
    state_name: attack1
    duration: 700
    group: attack
    move_cancel: 600
    conditions:
      blocked_group: [stunned]
    windows:
      derive: {start: 300, end: 650}
      cancel:
        ranges:
          - {start: 0, end: 100}
          - {start: 450, end: 700}
    execute:
      aim:
        expression: self.turnToCone(4, 90, 0.8)
      cut:
        at: 200
        expression: &cut |
          for (enemy in self.getLivingEntitiesInCone(3.5, 120)) {
            self.attack(enemy)
            var.spirit += 10
          }

  slash2:
    controller: main
    state_name: attack2
    duration: 750
    group: attack
    # An early click waits, so the third hit keeps its rhythm.
    buffer_at: 550
    windows:
      derive: {start: 150, end: 700}
    execute:
      cut: {at: 400, expression: *cut}

  slash3:
    controller: main
    state_name: attack3
    duration: 900
    speed: "var.spirit >= 50 ? 1.25 : 1"
    group: attack
    move_cancel: 700
    move_cancel_fresh_input: true
    buffer_at: 800
    windows:
      super_armor: {start: 0, end: 500}
      derive: {start: 600, end: 900}
    execute:
      cut: {at: 400, expression: *cut}

  # Right click after the second hit spends the spirit.
  whirl:
    controller: main
    state_name: whirl
    duration: 900
    group: attack
    conditions:
      expression: var.spirit >= 30
    windows:
      super_armor: {start: 0, end: 900}
    execute:
      spend:
        expression: var.spirit -= 30
      spin:
        at: 350
        expression: |
          for (enemy in self.getLivingEntitiesInRadius(3)) {
            self.attack(enemy)
          }
        loop: {count: 2, interval: 500, catch_up: RUN_MISSED, max_per_tick: 2}

  thrust:
    controller: main
    state_name: thrust
    duration: 700
    group: attack
    windows:
      derive: {start: 500, end: 700}
    execute:
      stab:
        at: 400
        expression: |
          for (enemy in self.getLivingEntitiesInBox(1, 5, 2)) {
            self.attack(enemy)
          }

  # Hold the button, and let go.
  charge:
    controller: main
    state_name: charge
    duration: 2000
    charge: true
    windows:
      derive: {start: 0, end: 2000}

  iai:
    controller: main
    state_name: iai
    duration: 800
    group: attack
    conditions:
      expression: self.getChargeTime() >= 600
    cooldown: {enable: true, time: 4000, group: iai}
    execute:
      cut: {at: 100, expression: *cut}
      wave:
        at: 150
        expression: self.castMythicMobSkill('BladeWave', self.getChargeTime() / 1000)

  sheathe:
    controller: arms
    state_name: sheathe
    duration: 400
    windows:
      cancel: {start: 0, end: 400}

  # A blow in the first moments of a guard, or during a roll, allows a counter.
  guard:
    controller: arms
    state_name: guard
    duration: 1500
    windows:
      invincible: {start: 0, end: 200, invincible_tag_duration: 100}
      derive: {start: 0, end: 1500}

  counter:
    controller: main
    state_name: iai
    duration: 500
    group: attack
    conditions:
      expression: self.isInvincibleTag()
    execute:
      cut: {at: 100, expression: *cut}

  dive:
    controller: main
    state_name: dive
    duration: 1500
    group: attack
    conditions:
      expression: "!self.isOnGround()"
    execute:
      fall:
        expression: self.dive(1.5)

  land:
    controller: main
    state_name: land
    duration: 450
    group: attack
    conditions:
      expression: self.isOnGround()
    execute:
      cut: {at: 50, expression: *cut}

# Roots are tried from the top, so the special clicks come before the plain one.
combo:
  counter:
    input: {type: MOUSE_CLICK, value: LEFT}
  dive:
    input:
      mode: AND
      inputs:
        - {type: ACTION, value: SNEAK}
        - {type: MOUSE_CLICK, value: LEFT}
    derive:
      land:
        input: {type: FORCE}
  thrust:
    input:
      mode: SEQUENCE
      time_window: 450
      inputs:
        - {type: ACTION, value: SPRINT_BACK}
        - {type: ACTION, value: SPRINT}
        - {type: MOUSE_CLICK, value: LEFT}
  slash1:
    input: {type: MOUSE_CLICK, value: LEFT}
    derive:
      slash2:
        input: {type: MOUSE_CLICK, value: LEFT}
        derive:
          slash3:
            input: {type: MOUSE_CLICK, value: LEFT}
            back: true
          whirl:
            input: {type: MOUSE_CLICK, value: RIGHT}
      thrust:
        input: {type: MOUSE_CLICK, value: RIGHT}
        goto: slash2
  charge:
    input: {type: MOUSE_HOLD, value: LEFT}
    derive:
      iai:
        input: {type: MOUSE_HOLD_RELEASE, value: LEFT}
        derive:
          sheathe:
            input: {type: AUTO}
      sheathe:
        input:
          mode: OR
          inputs:
            - {type: MOUSE_HOLD_RELEASE, value: LEFT}
            - {type: KEY_PRESS, value: sheathe}
  guard:
    input: {type: KEY_HOLD, value: guard}
    derive:
      counter:
        input: {type: FORCE}
      sheathe:
        input: {type: KEY_HOLD_RELEASE, value: guard}
  roll:
    input: {type: KEY_PRESS, value: dodge}
