# The roar is the warning: the stomp lands 16 ticks later. Dodge back, or walk out of the ring.
OgreStomp:
  Skills:
  - sound{s=entity.ravager.roar} @self
  - effect:particlering{p=crit;radius=3;points=32} @self
  - potion{type=SLOW;duration=24;level=6} @self
  - delay 16
  - effect:particles{p=explosion;amount=8;hS=2} @self
  - damage{amount=5} @PlayersInRadius{r=3}
  - ccs{state=stagger;duration=800} @PlayersInRadius{r=3}
