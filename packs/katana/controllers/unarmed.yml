# What every fighter can do. The katana inherits these states, but not this combo.
setting:
  client_controller_id: katana
  default_combo_chain: bare_hands

state:
  roll:
    controller: main
    state_name: roll
    duration: 500
    group: evade
    conditions:
      expression: self.getFood() > 6 && self.isOnGround()
      blocked_group: [stunned]
    cooldown: {enable: true, time: 1200, group: evade}
    windows:
      invincible: {start: 50, end: 300, invincible_tag_duration: 800}
      cancel: {start: 400, end: 500}
    execute:
      push:
        expression: self.dash(1.2, 0.1)

  stagger:
    controller: main
    state_name: stagger
    duration: 400
    group: stunned
    windows:
      cancel: {start: 250, end: 400}

combo_chains:
  bare_hands:
    roll:
      input: {type: KEY_PRESS, value: dodge}
