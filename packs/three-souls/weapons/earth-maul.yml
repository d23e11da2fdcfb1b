# Slow to start and wide. Its third hit shakes the ground all around.
weaponId: EarthMaul
formId: EarthForm
attack1Anim: earth_1
attack2Anim: earth_2
attack3Anim: earth_3
airAttackAnim: earth_air
upAttackAnim: earth_up
downAttackAnim: earth_down
baseDamage: 20
comboWindow: 700
durations: {attack1: 600, attack2: 600, attack3: 900, air: 600, up: 700, down: 800}
damageMultipliers: {attack1: 1, attack2: 1.25, attack3: 2, air: 1, up: 1.25, down: 1.5}
hitBoxConfig:
  - {attack: attack1, start: 300, end: 400, reach: 4, width: 5, height: 3}
  - {attack: attack2, start: 300, end: 400, reach: 4, width: 5, height: 3}
  - {attack: attack3, start: 450, end: 550, reach: 4, width: 5, height: 3}
  - {attack: air, start: 300, end: 400, reach: 4, width: 5, height: 3}
  - {attack: up, start: 350, end: 450, reach: 4, width: 5, height: 4}
  - {attack: down, start: 400, end: 500, reach: 4, width: 5, height: 3}
onHit:
  attack3: {type: quake, radius: 5, damage: 15}
