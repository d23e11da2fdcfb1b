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
      whoosh:
        at: 150
        expression: var.swings = 1
  slash2:
    controller: main
    state_name: attack2
    duration: 800
    execute:
      whoosh:
        at: 200
        expression: var.swings = 2

combo:
  slash1:
    input: { type: MOUSE_CLICK, value: LEFT }
    derive:
      slash2:
        input: { type: MOUSE_CLICK, value: LEFT }
