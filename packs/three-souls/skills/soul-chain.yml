skillId: SoulChain
skillName: 命魂索链
description: A chain rises, holds the closest enemy fast and wears it down.
resourceType: SoulPower
resourceCost: 100
castAnimation: cast_soul
castDuration: 400
effectDelay: 200
effectType: Summon
effectParams: {entityId: chain, duration: 3000, count: 1, bind: 1, radius: 10, damage: 10, interval: 1000}
canCastAirborne: false
interruptible: false
