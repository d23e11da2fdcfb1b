setting:
  client_controller_id: 冒险者
  extends: 短剑

state:
  射击:
    controller: main
    state_name: shoot
    duration: 600
    windows:
      cancel: {start: 400, end: 600}
    execute:
      放箭:
        at: 300
        expression: |
          目标 = self.getNearestLivingEntity(20)
          if (目标 != none) {
            self.attack(目标)
          }
  瞄准:
    controller: main
    state_name: cast
    duration: 300
    cooldown: {enable: true, time: 8000, group: 箭雨}
  箭雨:
    controller: main
    state_name: shoot
    duration: 1000
    execute:
      落箭:
        at: 100
        expression: |
          for (敌人 in self.getLivingEntitiesInRing(4, 12)) {
            self.attack(敌人)
          }
        loop: {count: 2, interval: 500, time_domain: REAL}

combo:
  射击:
    input: {type: MOUSE_CLICK, value: LEFT}

combo_chains:
  脱身:
    后跃:
      input: {type: AUTO}
  箭雨:
    瞄准:
      input: {type: AUTO}
      derive:
        箭雨:
          input: {type: AUTO}
