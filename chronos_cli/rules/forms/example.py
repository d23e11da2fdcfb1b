"""A form needs six files, so the examples of its rules write only those that matter, and borrow the rest."""

import inspect
import textwrap
from typing import TypeVar

from chronos_cli.rules.engine.rule import Check, PackCheck

AnyCheck = TypeVar("AnyCheck", Check, PackCheck)

_SOUND_FILES = {
    "forms.yml": """\
client_controller_id: hero
controller: main
slots: [sky]
resources: {SoulPower: {max: 100}, SpiritPower: {max: 100}}
abilities: [flight]""",
    "forms/sky.yml": "{formId: sky, defaultWeapon: blade, soulSkill: beam, spiritSkill1: ward, spiritSkill2: ward}",
    "weapons/blade.yml": """\
{weaponId: blade, formId: sky, baseDamage: 10, comboWindow: 300,
 attack1Anim: act, attack2Anim: act, attack3Anim: act, airAttackAnim: act, upAttackAnim: act, downAttackAnim: act,
 durations: {attack1: 300, attack2: 300, attack3: 300, air: 300, up: 300, down: 300}}""",
    "skills/beam.yml": """\
{skillId: beam, resourceType: SoulPower, resourceCost: 100, castAnimation: act, castDuration: 300,
 effectType: Projectile, effectParams: {speed: 2, damage: 40, piercing: 3}}""",
    "skills/ward.yml": """\
{skillId: ward, resourceType: SpiritPower, resourceCost: 30, castAnimation: act, castDuration: 300,
 effectType: Shield, effectParams: {absorbAmount: 10, duration: 2000}}""",
    "client/hero.yml": "main: {initial_state: idle, states: {act: {animation: act}, idle: {animation: stand}}}",
}


def in_a_whole_pack(check: AnyCheck) -> AnyCheck:
    """Ends the bad example with each sound file that it does not write itself."""
    bad, heading, good = inspect.cleandoc(check.__doc__ or "").partition("Good:\n")
    rest = "".join(f"--- {path}\n{text}\n" for path, text in _SOUND_FILES.items() if f"--- {path}\n" not in bad)
    check.__doc__ = bad + textwrap.indent(rest, "    ") + heading + good
    return check
