setting:
  client_controller_id: 冒险者

state:
  刺击:
    controller: main
    state_name: stab
    duration: 400
    windows:
      cancel: {start: 250, end: 400}
    execute:
      命中:
        at: 150
        expression: |
          for (敌人 in self.getLivingEntitiesInCone(2.5, 60)) {
            self.attack(敌人)
          }
  后跃:
    controller: main
    state_name: leap
    duration: 450
    cooldown: {enable: true, time: 3000, group: 后跃}
    windows:
      invincible: {start: 0, end: 250}
    execute:
      位移:
        expression: self.dashBack(0.8 + chronos_skill_level * 0.2, 0.3)

combo:
  刺击:
    input: {type: MOUSE_CLICK, value: LEFT}

combo_chains:
  # A skill's route starts its chain, so the root needs no input.
  脱身:
    后跃:
      input: {type: AUTO}
