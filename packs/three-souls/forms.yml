client_controller_id: souls
controller: main
slots: [SkyForm, EarthForm, DeathForm]
resources:
  # Hits restore soul power. Spirit power comes back over time.
  SoulPower: {max: 100, start: 100, perHit: 5}
  SpiritPower: {max: 100, start: 100, perSecond: 10}
abilities: [SoulAwakening]
parryWindow: 200
