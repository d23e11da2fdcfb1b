schema_version: 1
id: rpg:ranger
display_name: 游侠

controllers:
  mode: ROUTED
  allowed: [短剑, 长弓]
  default: 短剑
  router:
    # The item in the main hand names the controller.
    main_hand: {enabled: true, path: weapon.controller}

skills:
  allowed: ["rpg:escape", "rpg:arrow_rain"]
  loadout:
    技能一: {skill: "rpg:escape", level: 2}
    技能二: {skill: "rpg:arrow_rain", level: 1}
  definitions:
    "rpg:escape":
      trigger: PRESS
      routes:
        "*": {chain: 脱身, entry: 后跃}
    "rpg:arrow_rain":
      trigger: HOLD
      routes:
        长弓: {chain: 箭雨, entry: 瞄准}
