formId: SkyForm
displayName: 天魂
description: Fast, light, and at home in the air.
accentColor: "#7cc7ff"
defaultWeapon: SkyBlade
soulSkill: SkylightSlash
spiritSkill1: SkyStep
spiritSkill2: SpiritBird
