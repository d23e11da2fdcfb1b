skillId: FissureStomp
skillName: 地裂踏
description: Cracked ground drags at the feet of those who stand near.
resourceType: SpiritPower
resourceCost: 60
castAnimation: cast_slam
castDuration: 400
effectDelay: 100
effectType: Debuff
effectParams: {debuffType: slow, duration: 3000, radius: 5, magnitude: 0.4}
canCastAirborne: false
interruptible: false
