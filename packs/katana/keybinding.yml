category: Katana
keys:
  dodge: LEFT_ALT
  guard: V
  sheathe: X
