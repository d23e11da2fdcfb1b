setting:
  client_controller_id: 冒险者

state:
  重砸:
    controller: main
    state_name: smite
    duration: 800
  祈祷:
    controller: main
    state_name: cast
    duration: 600
    conditions:
      expression: self.getHealth() < self.getMaxHealth()
    execute:
      治疗:
        at: 500
        expression: self.setHealth(math.min(self.getMaxHealth(), self.getHealth() + 2 * chronos_skill_level))
  审判:
    controller: main
    state_name: cast
    duration: 1000
    cooldown: {enable: true, time: 5000, group: 审判}
    execute:
      # Another plugin does the work, and its answer can end the move.
      圣火: {at: 200, handler: "rpg:holy_fire"}
      提示:
        at: 100
        expression: var.冷却 = self.getPlaceholder('%chronos_cooldown_审判%')

combo:
  重砸:
    input: {type: MOUSE_CLICK, value: LEFT}

combo_chains:
  祈祷:
    祈祷:
      input: {type: AUTO}
  审判:
    审判:
      input: {type: AUTO}
