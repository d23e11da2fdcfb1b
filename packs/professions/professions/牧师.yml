schema_version: 1
id: rpg:priest
display_name: 牧师

controllers:
  mode: ROUTED
  allowed: [权杖, 短剑]
  default: 短剑
  router:
    # The first entry whose conditions are all true picks the controller.
    triggers:
      enable: true
      list:
        持杖:
          controller: 权杖
          main_hand: {path: weapon.kind, value: staff}
          papi: "%rpg_silenced%"
          papi_value: "no"

skills:
  allowed: ["rpg:prayer", "rpg:judgement"]
  loadout:
    技能一: {skill: "rpg:prayer", level: 3}
    技能二: {skill: "rpg:judgement", level: 1}
  definitions:
    "rpg:prayer":
      trigger: RELEASE
      routes:
        权杖: {chain: 祈祷, entry: 祈祷}
    "rpg:judgement":
      trigger: PRESS
      # The first press starts aiming. The second casts.
      selector: {provider: "rpg:aim", type: RING, interaction: PRESS_CONFIRM, timeout_ticks: 40}
      routes:
        权杖: {chain: 审判, entry: 审判}
