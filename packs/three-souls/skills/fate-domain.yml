skillId: FateDomain
skillName: 命域领域
description: For a while, enemies inside the circle hit softly.
resourceType: SpiritPower
resourceCost: 65
castAnimation: cast_soul
castDuration: 300
effectDelay: 0
effectType: Debuff
effectParams: {debuffType: attack, duration: 4000, radius: 6, magnitude: 0.5}
canCastAirborne: false
interruptible: true
