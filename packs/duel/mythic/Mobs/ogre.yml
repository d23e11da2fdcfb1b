# A boss. It walks at the player and punches, and stomps every four seconds.
Ogre:
  Type: ZOMBIE
  Display: Ogre
  Health: 40
  Damage: 1
  Skills:
  - skill{s=OgreStomp} @self ~onTimer:80
