skillId: Backlash
skillName: 命魂反噬
description: The next parry answers with a blast.
resourceType: SpiritPower
resourceCost: 45
castAnimation: cast_ward
castDuration: 200
effectDelay: 0
effectType: Buff
effectParams: {buffType: parry_blast, duration: 6000, magnitude: 35, radius: 4}
canCastAirborne: true
interruptible: true
