formId: DeathForm
displayName: 命魂
description: Curses its enemies, and rewards a well-timed parry.
accentColor: "#a66bd6"
defaultWeapon: DeathScythe
soulSkill: SoulChain
spiritSkill1: Backlash
spiritSkill2: FateDomain
unlockCondition: SoulAwakening
switchAnimation: awaken
switchDuration: 300
