from support.marked_packs import assert_marks
from support.puppet import FILES

WORN = "--- controllers/hero.yml\nsetting: {client_controller_id: hero, model: puppet}\n"
CLIENT = """--- client/hero.yml
main:
  initial_state: idle
  parameters: {aim: {type: vector}, amount: {type: float}}
  states:
    idle: {animation: stand}
"""


def test_mistakes_in_a_rig(tmp_path):
    rig = """
  rig:
    - {type: two_bone, tip: hips, target: aim} #! bad-rig
    - {type: feet, feet: [foot, root], hips: hips} #! bad-rig
    - {type: ccd, root: hand, tip: hand, target: head} #! bad-rig
    - {type: orientation, hips: hips, spine: [head, chest], angle: speed} #! bad-rig
    - {type: spring, bones: [tial]} #! unknown-bone -> tail
    - {type: look_at, bone: head, target: elbwo} #! unknown-bone -> elbow
    - {type: look_at, bone: head, target: aimm} #! unknown-parameter -> aim
    - {type: look_at, bone: head, target: amount} #! unknown-parameter
    - {type: look_at, bone: head, target: [0, amont, 0]} #! unknown-parameter -> amount
    - {type: look_at, bone: head, target: [0, .inf, 0]} #! bad-value
    - {type: look_at, bone: head, target: [0, 1]} #! bad-value
    - {type: look_at, bone: head, target: aim, pole: aim} #! unknown-key
    - {type: look_at, bone: head} #! missing-key
    - {type: breathe, bone: head, weight: aim} #! unknown-parameter
    - {type: breathe, bone: head, states: [idel]} #! unknown-transition-state -> idle
    - {type: wobble} #! bad-value
"""
    assert_marks(tmp_path, FILES + WORN + CLIENT + rig)


def test_mistakes_in_curves_warps_and_matches(tmp_path):
    states = """
    sleep: {animation: walk, curves: {amount: {2: 1}}} #! bad-value
    sneak: {animation: walk, curves: {aim: {0.5: 1}}} #! unknown-parameter
    swim: {animation: walk, curves: {amont: {0.5: 1}}} #! unknown-parameter -> amount
    fly: {animation: walk, warp: {to: aim, start: 0.8, end: 0.2}} #! bad-value
    run: {match: {clips: [run], root: roott, velocity: [0, amount]}} #! unknown-bone -> root
    jump: {match: {clips: [runn], root: root, velocity: [0, amount]}} #! unknown-animation -> run
"""
    assert_marks(tmp_path, FILES + WORN + CLIENT.replace("idle", "rest") + states)


def test_a_script_is_checked_against_its_own_model_parameters_and_viewers(tmp_path):
    rest = """
  rig: [{type: two_bone, tip: hips, target: aim}] #! bad-rig
--- scripts/run.yml
client: hero
model: puppet
ground: {heights: {fot: 1}} #! unknown-bone -> foot
viewers: [{name: friend}]
timeline:
  - {at: 0, param: {aim: 1}} #! wrong-type
  - {at: 0, param: {amount: [1, 2, 3]}} #! wrong-type
  - {at: 0, viewer: {name: freind, distance: 3}} #! bad-value -> friend
"""
    assert_marks(tmp_path, FILES + CLIENT + rest)


def test_the_plugin_reads_none_of_it(tmp_path):
    client = """
--- client/hero.yml
main:
  initial_state: idle
  rig: [{type: look_at, bone: head, target: nowhere}] #! extended-key
  states:
    idle:
      animation: stand
      curves: {grip: {0.5: 1}} #! extended-key
      sync_group: gait #! extended-key
      warp: {to: [0, 0, 1]} #! extended-key
      match: {clips: [run]} #! extended-key
"""
    assert_marks(tmp_path, client)
