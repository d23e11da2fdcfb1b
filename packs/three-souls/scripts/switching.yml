# A switch lets the running attack finish. The third form must be unlocked, and plays an animation first.
form: SkyForm
targets: [{name: dummy, distance: 1.5}]
timeline:
  - {at: 0, attack: normal}
  - {at: 0, switch_form: 1}
  - {at: 50, expect: {form: EarthForm, weapon: EarthMaul, state: attack1, events: [{type: hit, damage: 8}]}}
  - {at: 100, attack: normal}
  - {at: 250, expect: {state: attack1, client: {main: {state: earth_1}}}}
  - {at: 300, switch_form: 2}
  - {at: 300, expect: {events: [{type: refused, reason: locked}]}}
  - {at: 400, unlock: SoulAwakening, switch_form: 2}
  - {at: 850, expect: {state: switch, form: EarthForm, client: {main: {state: awaken}}}}
  - {at: 1150, expect: {state: null, form: DeathForm, weapon: DeathScythe}}
  - {at: 1200, cast: spirit2}
  - {at: 1300, dash: true}
  - {at: 1300, expect: {state: null, no_events: [{type: effect}]}, throughout: 500}
