"""Sound packs of any size. The same size always gives the same bytes."""

import json
from pathlib import Path
from random import Random
from typing import Any

import yaml

TREES, DEPTH, BRANCHES_AT = 3, 4, (1, 2)
CONTROLLERS_A_CLIENT = 5
KEYS = {"dodge": "R", "guard": "G"}

# Their blanks are filled at random, so nearly every script of a pack is different and has to be parsed.
CONDITIONS = (
    "var.spirit >= {whole} && self.getFood() > {small}",
    "self.isOnGround() || var.hits > {whole} * {real}",
    "self.getChargeTime() >= {whole} || var.spirit < {real}",
)
STEPS = (
    "self.dash({real}, 0.{whole})",
    "var.spirit = math.max(0, var.spirit - {whole} * {real})",
    "self.castMythicMobSkill('剑气{whole}', var.hits * {real})",
    "for (enemy in self.getLivingEntitiesInCone({real}, {whole})) {{\n  var.spirit += 2\n  var.hits += 1\n}}\n",
    "if (var.spirit > {whole}) {{\n  self.turnToCone({real}, 90, 0.8)\n}} else {{\n  var.spirit += {small}\n}}\n",
)
HIT = "for (enemy in self.getLivingEntitiesInCone({real}, {whole})) {{\n  self.attack(enemy)\n  var.hits += 1\n}}\n"
# The first step of a combo's first and last move hits. Any more would come inside the target's damage immunity.
HITS_AT = (0, DEPTH - 1)
MYTHIC_SKILL = """剑气NUMBER:
  Cooldown: 2
  Conditions:
  - targetwithin{d=12}
  Skills:
  - effect:particles{p=flame;amount=NUMBER;hS=0.5;vS=0.5;speed=0.1} @self
  - sound{s=entity.player.attack.sweep;v=1;p=1.NUMBER} @self
  - delay 5
  - damage{a=1.NUMBER;pi=true} @EntitiesInCone{r=4;angle=90}
  - skill{s=[ - throw{v=4;vy=2} - potion{t=SLOW;d=NUMBER;l=1} ]} @EIR{r=3} 0.5
"""
MYTHIC_CONTROL = "  - ccs{s=连招0_0;d=800} @target\n"
SCENARIO = """\
controller: CONTROLLER
targets: [{name: dummy}]
timeline:
  - {at: 0, click: LEFT}
  - {at: 0, expect: {state: 连招0_0}}
  - {at: 400, click: LEFT}
  - {at: 400, expect: {state: 连招0_1, client: {main: {state: attack1}}}}
"""


class _Dumper(yaml.CSafeDumper):
    """Writes a script of several lines as a block, as people do."""


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def write_files(folder: Path, files: dict[str, Any]) -> None:
    for name, data in files.items():
        # The trip through JSON copies the shared parts, which would otherwise be written as aliases.
        text = yaml.dump(json.loads(json.dumps(data)), Dumper=_Dumper, sort_keys=False, allow_unicode=True)
        _write(folder / name, text)


def write_pack(folder: Path, controllers: int) -> None:
    """Every fifth controller brings a client and a simulate script."""
    random = Random(0)
    write_files(folder, {"keybinding.yml": {"category": "战斗", "keys": KEYS}})
    for number in range(controllers):
        name, client_id = f"weapon{number}", f"hero{number // CONTROLLERS_A_CLIENT}"
        controller = _controller(client_id, random)
        files = {f"controllers/{name}.yml": controller}
        if number % CONTROLLERS_A_CLIENT == 0:
            files[f"client/{client_id}.yml"] = _client([state["state_name"] for state in controller["state"].values()])
            _write(folder / f"scripts/{name}.yml", SCENARIO.replace("CONTROLLER", name))
        write_files(folder, files)


def write_mythic(folder: Path, skills: int) -> None:
    """Fifty skills a file, each with a cooldown, a condition and five lines. Every tenth also names a state."""
    for first in range(0, skills, 50):
        texts = (MYTHIC_SKILL.replace("NUMBER", str(number)) for number in range(first, first + 50))
        lines = (text + ("" if index % 10 else MYTHIC_CONTROL) for index, text in enumerate(texts))
        _write(folder / f"Skills/{first}.yml", "".join(lines))


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _controller(client_id: str, random: Random) -> dict[str, Any]:
    left, right = ({"type": "MOUSE_CLICK", "value": button} for button in ("LEFT", "RIGHT"))
    openers = [left, *({"type": "KEY_PRESS", "value": key} for key in KEYS)]
    states: dict[str, Any] = {}
    combo: dict[str, Any] = {}
    for tree in range(TREES):
        choices = combo
        for depth in range(DEPTH):
            name = f"连招{tree}_{depth}"
            states[name] = _state(len(states), random, hits=depth in HITS_AT)
            node = choices[name] = {"input": left if depth else openers[tree]}
            if depth + 1 < DEPTH:
                choices = node["derive"] = {}
            if depth in BRANCHES_AT:
                states[f"{name}b"] = _state(len(states), random, hits=False)
                choices[f"{name}b"] = {"input": right}
    setting = {"client_controller_id": client_id, "action": {"init": "var.spirit = 0\nvar.hits = 0\n"}}
    return {"setting": setting, "state": states, "combo": combo}


def _state(number: int, random: Random, hits: bool) -> dict[str, Any]:
    duration = random.randrange(600, 1000, 50)
    state: dict[str, Any] = {"controller": "main", "state_name": f"attack{number}", "duration": duration}
    state["group"] = ("attack", "skill")[number % 2]
    state["move_cancel"] = duration - 50
    if number % 2:
        state["conditions"] = {"expression": _script(CONDITIONS, random)}
    if number % 6 == 5:
        state["cooldown"] = {"enable": True, "time": random.randrange(2000, 9000, 500), "group": f"group{number}"}
    state["windows"] = {
        "derive": {"start": random.randrange(200, 400, 50), "end": duration - 100},
        ("cancel", "super_armor")[number % 2]: {"start": duration - 200, "end": duration},
    }
    state["execute"] = {
        f"step{step}": {"at": 100 * step, "expression": _script((HIT,) if hits and step == 1 else STEPS, random)}
        for step in range(1, 3 + number % 2)
    }
    return state


def _script(templates: tuple[str, ...], random: Random) -> str:
    blanks = {"whole": random.randrange(10, 180), "small": random.randrange(1, 10)}
    return random.choice(templates).format(real=random.randrange(1000, 9000) / 1000, **blanks)


def _client(moves: list[str]) -> dict[str, Any]:
    states = {name: {"animation": name, "inTick": 2, "exclusive": True, "moveLimit": 0.3} for name in moves}
    reserved = {name: {"animation": name} for name in ("jump", "run", "walk", "idle")}
    return {"main": {"initial_state": "idle", "states": states | reserved}}
