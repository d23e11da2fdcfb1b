# Which controllers a player of this profession may use.
schema_version: 1
id: chronos:common
display_name: Common
controllers:
  mode: ROUTED
  allowed: [sword]
  default: sword
