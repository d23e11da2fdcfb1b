client_controller_id: souls
controller: main
slots: [SkyForm, EarthForm, DeathForm]
resources:
  # Soul power is won back by hitting, and spirit power by waiting.
  SoulPower: {max: 100, start: 100, perHit: 5}
  SpiritPower: {max: 100, start: 100, perSecond: 10}
abilities: [SoulAwakening]
parryWindow: 200
