category: Duel
keys:
  dodge: Q
