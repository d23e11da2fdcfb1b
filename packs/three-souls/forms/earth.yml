formId: EarthForm
displayName: 地魂
description: Stands its ground against bosses and crowds.
accentColor: "#c9964a"
defaultWeapon: EarthMaul
soulSkill: EarthWrath
spiritSkill1: StoneArmor
spiritSkill2: FissureStomp
