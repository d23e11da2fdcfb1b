"""The simulator's fixed words, in the reader's language, for the trace and the pages alike.

Only plain words are translated, never a code. Where they just spell the code, the code is shown: `expect` takes it.
"""

from chronos_cli.base.message import Message, msg

CLICKS = {"LEFT": msg("left click"), "RIGHT": msg("right click")}
_REASONS = {
    "window_closed": msg("window closed"),
    "same_tree": msg("same tree"),
    "blocked_group": msg("blocked group"),
    "cooldown": msg("cooldown"),
    "condition": msg("condition"),
    "no_match": msg("no match"),
    "locked": msg("locked"),
    "super_armor": msg("super armor"),
    "not_allowed": msg("not allowed"),
    "busy": msg("busy"),
    "airborne": msg("airborne"),
    "resource": msg("resource"),
    "same_form": msg("same form"),
}
_CAUSES = {
    "input": msg("by input"),
    "derive": msg("derived"),
    "pre_input": msg("pre-input"),
    "cancel": msg("cancel"),
    "force": msg("forced"),
    "auto": msg("automatic"),
    "skill": msg("skill"),
    "try_state": msg("tried by a script"),
    "control": msg("controlled"),
    "script": msg("by a script"),
    "end": msg("its end"),
    "move_cancel": msg("the player moved"),
    "error": msg("a script failed"),
    "reload": msg("reload"),
    "replaced": msg("a later input replaced it"),
    "attack": msg("an attack broke it"),
    "cast": msg("another cast broke it"),
    "dash": msg("a dash broke it"),
    "hurt": msg("a blow broke it"),
    "handler": msg("a handler ended it"),
    "override": msg("an override"),
    "profession": msg("a change of profession"),
    "confirmed": msg("confirmed"),
    "timeout": msg("its time ran out"),
    "cancelled": msg("cancelled"),
    "death": msg("death"),
    "expired": msg("it has run out"),
    "spent": msg("it is used up"),
    "detonated": msg("it is detonated"),
}

# By the field of an event or a frame that holds the word.
TERMS: dict[str, dict[str, Message]] = {
    "reason": _REASONS,
    "cause": _CAUSES,
    "kind": {"sound": msg("sound"), "particle": msg("particle"), "timeline": msg("timeline"), "named": msg("named")},
    "stopped_by": {"held": msg("held"), "parry": msg("parry"), "invincible": msg("invincible")},
    "window": {
        "derive": msg("derive"),
        "cancel": msg("cancel"),
        "invincible": msg("invincible"),
        "super_armor": msg("super armor"),
    },
    "effect": {"parry": msg("parry"), "invincible": msg("invincible"), "launch": msg("launch"), "mark": msg("mark")},
    "effect_type": {
        "Projectile": msg("Projectile"),
        "Melee": msg("Melee"),
        "Shield": msg("Shield"),
        "Buff": msg("Buff"),
        "Debuff": msg("Debuff"),
        "Summon": msg("Summon"),
        "Mobility": msg("Mobility"),
    },
    "input": {
        "attack": msg("attack"),
        "cast": msg("cast"),
        "dash": msg("dash"),
        "parry": msg("parry"),
        "switch_form": msg("switch form"),
    },
    "segment": {"in": msg("in"), "out": msg("out")},
}


def term(field: str, word: str) -> Message | str:
    """A word that is not listed is a name from the pack, and stays as it is."""
    said = TERMS[field].get(word, word)
    return word if str(said) == word.replace("_", " ") else said
