skillId: SkyStep
skillName: 天翔步
description: One more jump, from the ground or from thin air.
resourceType: SpiritPower
resourceCost: 40
castAnimation: cast_step
castDuration: 50
effectDelay: 0
effectType: Mobility
effectParams: {distance: 4, direction: up, invincible: 0}
canCastAirborne: true
interruptible: false
