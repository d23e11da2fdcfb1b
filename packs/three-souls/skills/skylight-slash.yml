skillId: SkylightSlash
skillName: 天光斩
description: A lunge that sends a blade of light through a row of enemies.
resourceType: SoulPower
resourceCost: 100
castAnimation: cast_soul
castDuration: 300
effectDelay: 0
effectType: Projectile
effectParams: {speed: 2, damage: 45, piercing: 2, range: 16, lunge: 2}
canCastAirborne: true
interruptible: false
