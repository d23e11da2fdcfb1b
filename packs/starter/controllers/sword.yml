# A two-hit combo on the left mouse button. Times are in milliseconds.
setting:
  client_controller_id: hero # client/hero.yml
  # model: hero # with models/hero.bbmodel in this pack, clip names are checked too

state:
  slash1:
    controller: main # the sub-controller in client/hero.yml...
    state_name: attack1 # ...and its state to show
    duration: 600
    windows:
      derive: { start: 300, end: 600 } # a click in this time starts the next hit
    execute:
      hit: # hit all within 3 blocks in front
        at: 150
        expression: |
          for (enemy in self.getLivingEntitiesInCone(3, 120)) {
            self.attack(enemy)
          }
  slash2:
    controller: main
    state_name: attack2
    duration: 800
    execute:
      hit: # 5 blocks, because the first hit knocks the enemy back
        at: 400 # after a hit, Minecraft protects the enemy for 500 ms
        expression: |
          for (enemy in self.getLivingEntitiesInCone(5, 120)) {
            self.attack(enemy)
          }

combo:
  slash1:
    input: { type: MOUSE_CLICK, value: LEFT }
    derive:
      slash2:
        input: { type: MOUSE_CLICK, value: LEFT }
