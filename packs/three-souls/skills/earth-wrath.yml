skillId: EarthWrath
skillName: 大地震怒
description: A leap whose landing blasts everything near it away.
resourceType: SoulPower
resourceCost: 100
castAnimation: cast_slam
castDuration: 600
effectDelay: 100
effectType: Melee
effectParams: {radius: 6, damage: 60, knockback: 3}
canCastAirborne: false
interruptible: false
