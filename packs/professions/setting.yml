schema_version: 3
default_profession: rpg:ranger
