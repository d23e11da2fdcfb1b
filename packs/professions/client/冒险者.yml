main:
  initial_state: idle
  states:
    stab: {animation: 短剑-刺, inTick: 1, moveLimit: 0.6}
    shoot: {animation: 长弓-射, inTick: 1, moveLimit: 0.4}
    smite: {animation: 权杖-砸, inTick: 2, moveLimit: 0.4}
    cast: {animation: 施法, exclusive: true, moveLimit: 0}
    leap: {animation: 后跃, inTick: 0, exclusive: true}
    walk: {animation: 走路}
    idle: {animation: 待机}
