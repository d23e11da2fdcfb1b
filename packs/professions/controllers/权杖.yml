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

combo:
  重砸:
    input: {type: MOUSE_CLICK, value: LEFT}

combo_chains:
  祈祷:
    祈祷:
      input: {type: AUTO}
