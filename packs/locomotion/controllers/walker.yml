setting:
  client_controller_id: walker
  model: walker

state:
  jab: {controller: upper, state_name: jab, duration: 400}
  wave: {controller: upper, state_name: wave, duration: 1000}

combo:
  jab:
    input: {type: MOUSE_CLICK, value: LEFT}
  wave:
    input: {type: MOUSE_CLICK, value: RIGHT}
