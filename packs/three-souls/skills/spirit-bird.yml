skillId: SpiritBird
skillName: 灵鸟护体
description: A moment beyond harm, inside a shield that strikes back.
resourceType: SpiritPower
resourceCost: 70
castAnimation: cast_ward
castDuration: 150
effectDelay: 0
effectType: Shield
effectParams: {absorbAmount: 6, duration: 3000, invincible: 600, reflect: 0.5}
canCastAirborne: true
interruptible: true
