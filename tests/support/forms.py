"""Copies of the three-souls example with a few changes, and scripts played on them."""

import json
import shutil

from support.cli import chronos
from support.packs import EXAMPLES, write_pack

SOULS = EXAMPLES / "three-souls"


def souls(folder, edits=(), files=""):
    """Each edit is a path, a text that is in that file, and what replaces it."""
    shutil.copytree(SOULS, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("scripts"))
    for path, old, new in edits:
        text = (folder / path).read_text(encoding="utf-8")
        assert old in text
        (folder / path).write_text(text.replace(old, new, 1), encoding="utf-8", newline="\n")
    return write_pack(folder, files)


def with_effect(folder, effect_type, params):
    """The sky form's first spirit skill is free, and has this effect at once."""
    return souls(
        folder,
        files=f"""
        --- skills/sky-step.yml
        {{skillId: SkyStep, resourceType: SpiritPower, resourceCost: 0, castAnimation: cast_step, castDuration: 0,
         effectType: {effect_type}, effectParams: {{{params}}}}}
        """,
    )


def play(folder, *steps, form="SkyForm", targets="", more=""):
    script = folder / "script.yml"
    timeline = ", ".join(f"{{{step}}}" for step in steps)
    script.write_text(
        f"form: {form}\ntargets: [{targets}]\ntimeline: [{timeline}]\n{more}", encoding="utf-8", newline="\n"
    )
    result = chronos("simulate", script, "--format", "jsonl")
    assert result.code == 0, result.out + result.err
    return [json.loads(line) for line in result.out.splitlines()]
