# The charged cut casts this. Its power is the seconds that the button was held.
BladeWave:
  Skills:
  - effect:particles{p=sweep_attack;amount=6;hS=1.5;y=1} @self
  - damage{amount=8} @EntitiesInCone{r=6;angle=60}
  - throw{velocity=6;velocityY=2} @EntitiesInCone{r=6;angle=60}
