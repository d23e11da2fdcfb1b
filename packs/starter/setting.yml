schema_version: 3
default_profession: chronos:common # the id in professions/common.yml
