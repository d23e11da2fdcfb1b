"""A small jointed model, and a client that is played on it."""

import json
import tempfile

from chronos_cli.api import simulate
from support.packs import write_pack

# Each is a parent and a pivot.
BONES = {
    "root": (None, [0, 0, 0]),
    "hips": ("root", [0, 16, 0]),
    "chest": ("hips", [0, 20, 0]),
    "head": ("chest", [0, 28, 0]),
    "nose": ("head", [0, 28, -8]),
    "arm": ("chest", [8, 24, 0]),
    "elbow": ("arm", [8, 16, 0]),
    "hand": ("elbow", [8, 8, 0]),
    "leg": ("hips", [4, 16, 0]),
    "knee": ("leg", [4, 8, -6]),
    "foot": ("knee", [4, 0, -2]),
    "toe": ("foot", [4, 0, -10]),
    "tail": ("hips", [0, 16, 4]),
    "tuft": ("tail", [0, 16, 12]),
}


def _gait(x, z, seconds=1):
    swing = {"0": [-20, 0, 0], str(seconds / 2): [20, 0, 0], str(seconds): [-20, 0, 0]}
    travel = {"0": [0, 0, 0], str(seconds): [-16 * x * seconds, 0, -16 * z * seconds]}
    return {
        "loop": True,
        "animation_length": seconds,
        "bones": {"leg": {"rotation": swing}, "root": {"position": travel}},
    }


# In blocks a second, to the right and ahead.
GAITS = {"stand": (0, 0), "walk": (0, 2), "side": (2, 0), "back": (0, -2), "run": (0, 6)}
CLIPS = {
    "stand": {"loop": True, "animation_length": 1, "bones": {"hips": {"rotation": [0, 0, 0]}}},
    **{name: _gait(*velocity, 0.5 if name == "run" else 1) for name, velocity in GAITS.items() if name != "stand"},
    "raise": {"bones": {"arm": {"rotation": {"0": [0, 0, 0], "1": [-100, 0, 0]}}, "hand": {"rotation": [9, 0, 0]}}},
    "lunge": {"bones": {"root": {"position": {"0": [0, 0, 0], "0.25": [0, 0, -4], "0.5": [0, 0, -16]}}}},
    "shove": {"bones": {"hips": {"position": {"0": [0, 0, 0], "0.1": [0, 4, 0]}}}},
}
_GEOMETRY = [{"name": name, "parent": parent, "pivot": [-x, y, z]} for name, (parent, (x, y, z)) in BONES.items()]
FILES = f"""
--- chronos.toml
dialect = "extended"
--- models/puppet.animation.json
{json.dumps({"animations": CLIPS})}
--- models/puppet.geo.json
{json.dumps({"minecraft:geometry": [{"bones": _GEOMETRY}]})}
"""


def play(client, script=""):
    """The frames as JSON, and the notices."""
    files = f"--- client/hero.yml\n{client}\n--- scripts/run.yml\nclient: hero\nmodel: puppet\n{script}\n"
    with tempfile.TemporaryDirectory() as folder:
        run = simulate(write_pack(folder, FILES + files) / "scripts/run.yml")
        return [frame.to_json() for frame, _ in run], list(map(str, run.notices))
