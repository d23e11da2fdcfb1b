# The animation fields of weapons, skills and forms name these states.
main:
  initial_state: idle
  states:
    sky_1: {animation: sky-1, inTick: 1, moveLimit: 0.8}
    sky_2: {animation: sky-2, inTick: 1, moveLimit: 0.8}
    sky_3: {animation: sky-3, inTick: 1, moveLimit: 0.8}
    sky_air: {animation: sky-air, inTick: 1, moveLimit: 0.8}
    sky_up: {animation: sky-up, inTick: 1, moveLimit: 0.8}
    sky_down: {animation: sky-down, inTick: 1, moveLimit: 0.8}
    earth_1: {animation: earth-1, inTick: 3, moveLimit: 0.1}
    earth_2: {animation: earth-2, inTick: 3, moveLimit: 0.1}
    earth_3: {animation: earth-3, inTick: 3, moveLimit: 0.1}
    earth_air: {animation: earth-air, inTick: 3, moveLimit: 0.1}
    earth_up: {animation: earth-up, inTick: 3, moveLimit: 0.1}
    earth_down: {animation: earth-down, inTick: 3, moveLimit: 0.1}
    death_1: {animation: death-1, inTick: 2, moveLimit: 0.4}
    death_2: {animation: death-2, inTick: 2, moveLimit: 0.4}
    death_3: {animation: death-3, inTick: 2, moveLimit: 0.4}
    death_air: {animation: death-air, inTick: 2, moveLimit: 0.4}
    death_up: {animation: death-up, inTick: 2, moveLimit: 0.4}
    death_down: {animation: death-down, inTick: 2, moveLimit: 0.4}
    cast_soul: {animation: cast-soul, inTick: 2, moveLimit: 0}
    cast_ward: {animation: cast-ward, inTick: 1, moveLimit: 0.5}
    cast_slam: {animation: cast-slam, inTick: 2, moveLimit: 0}
    cast_step: {animation: cast-step, inTick: 0}
    awaken: {animation: awaken, inTick: 2, moveLimit: 0}
    idle: {animation: idle, inTick: 3}
