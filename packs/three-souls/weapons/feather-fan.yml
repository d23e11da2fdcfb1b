# The charm's weapon: weaker than the blade, but it reaches twice as far.
weaponId: FeatherFan
formId: SkyForm
attack1Anim: sky_1
attack2Anim: sky_2
attack3Anim: sky_3
airAttackAnim: sky_air
upAttackAnim: sky_up
downAttackAnim: sky_down
baseDamage: 5
comboWindow: 400
durations: {attack1: 250, attack2: 250, attack3: 400, air: 250, up: 300, down: 300}
damageMultipliers: {attack1: 1, attack2: 1, attack3: 2, air: 1.2, up: 1, down: 1.4}
hitBoxConfig:
  - {attack: attack1, start: 50, end: 100, reach: 4, width: 3, height: 2}
  - {attack: attack2, start: 50, end: 100, reach: 4, width: 3, height: 2}
  - {attack: attack3, start: 150, end: 200, reach: 4, width: 3, height: 2}
  - {attack: air, start: 50, end: 100, reach: 4, width: 3, height: 2}
  - {attack: up, start: 100, end: 150, reach: 4, width: 3, height: 3}
  - {attack: down, start: 100, end: 150, reach: 4, width: 3, height: 2}
onHit:
  up: launch
