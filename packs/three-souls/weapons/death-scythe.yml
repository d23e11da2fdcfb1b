# Every hit leaves a mark, and the third sets off all marks, its own included.
weaponId: DeathScythe
formId: DeathForm
attack1Anim: death_1
attack2Anim: death_2
attack3Anim: death_3
airAttackAnim: death_air
upAttackAnim: death_up
downAttackAnim: death_down
baseDamage: 12
comboWindow: 500
durations: {attack1: 400, attack2: 400, attack3: 600, air: 400, up: 450, down: 450}
damageMultipliers: {attack1: 1, attack2: 1, attack3: 1.5, air: 1, up: 1, down: 1.25}
hitBoxConfig:
  - {attack: attack1, start: 150, end: 250, reach: 3, width: 3, height: 2}
  - {attack: attack2, start: 150, end: 250, reach: 3, width: 3, height: 2}
  - {attack: attack3, start: 250, end: 350, reach: 3, width: 3, height: 2}
  - {attack: air, start: 150, end: 250, reach: 3, width: 3, height: 2}
  - {attack: up, start: 200, end: 300, reach: 3, width: 3, height: 3}
  - {attack: down, start: 200, end: 300, reach: 3, width: 3, height: 2}
onHit:
  attack1: mark
  attack2: mark
  attack3: [mark, {type: detonate, damage: 6}]
  air: mark
  up: mark
  down: mark
