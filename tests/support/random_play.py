"""Random steps for each kind of player that the example packs have."""

import random

from support.packs import EXAMPLES

_MOVING = [
    *({"set": {"speed": speed, "sprinting": speed > 0.2}} for speed in (0, 0.2, 0.3)),
    *({"set": {"on_ground": down, "jumping": not down}} for down in (True, False)),
]
_BUTTONS = [{kind: side} for kind in ("click", "click", "mouse_down", "mouse_up") for side in ("LEFT", "RIGHT")]
_FORMS = [
    *({"attack": word} for word in ("normal", "normal", "up", "down")),
    *({"cast": word} for word in ("soul", "spirit1", "spirit2")),
    *({"switch_form": slot} for slot in range(3)),
    *({kind: "Plume"} for kind in ("equip", "unequip")),
    *({kind: True} for kind in ("dash", "parry")),
    {"unlock": "SoulAwakening"},
]

# A script for its settings, by the kind of player.
SCRIPTS = {
    "controller": EXAMPLES / "katana/scripts/combo.yml",
    "profession": EXAMPLES / "professions/scripts/ranger.yml",
    "forms": EXAMPLES / "three-souls/scripts/death-skills.yml",
    "extended": EXAMPLES / "locomotion/scripts/jump.yml",
    "root motion": EXAMPLES / "locomotion/scripts/root-motion.yml",
    "rig": EXAMPLES / "locomotion/scripts/tail.yml",
    "viewers": EXAMPLES / "locomotion/scripts/viewers.yml",
    "latency": EXAMPLES / "locomotion/scripts/latency.yml",
}


def possible_steps(pack, scenario):
    """As a script writes them. Those of the scenario's own timeline are among them."""
    steps = [*_MOVING, {"hurt": 1}, {"reload": True}]
    steps += [{"hurt": {"amount": 3, "from": target.name}} for target in scenario.targets[:1]]
    steps += [timed.step.to_data() for timed in scenario.steps if timed.step.key != "expect"]
    if scenario.form:
        steps += _FORMS * 2
    elif not scenario.client:
        steps += [*_BUTTONS, {"action": "JUMP"}, {"action": "SPRINT"}]
        steps += [{kind: key} for kind in ("press", "key_down", "key_up") for key in pack.keybinding.keys]
    return steps


def random_ticks(seed, steps, count, busy=0.3):
    """For each tick, one step or none."""
    dice = random.Random(seed)
    return [[dice.choice(steps)] if dice.random() < busy else [] for _ in range(count)]
