skillId: StoneArmor
skillName: 岩甲护卫
description: Plates of rock take the blows until they crumble.
resourceType: SpiritPower
resourceCost: 50
castAnimation: cast_ward
castDuration: 400
effectDelay: 0
effectType: Shield
effectParams: {absorbAmount: 12, duration: 8000}
canCastAirborne: false
interruptible: true
