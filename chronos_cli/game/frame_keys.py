"""What a script may `expect`: the top-level keys of a frame, `no_events`, and the events with their fields."""

FRAME_KEYS = (
    "tick",
    "ms",
    "controller",
    "state",
    "state_time",
    "windows",
    "client",
    "move_limit",
    "locks",
    "vars",
    "health",
    "events",
    "no_events",
    "targets",
    "form",
    "weapon",
    "resources",
    "effects",
    "combo",
    "position",
    "projectiles",
    "stats",
    "params",
    "pose",
    "root_motion",
)

EVENT_KEYS = ("events", "no_events")

_PLACE = ("file", "line", "column")
_EFFECT_DETAILS = ("absorb", "changes", "magnitude", "entity", "count", "height", "stacks")

# Each type of event, with every field that it can have beside `type`.
EVENT_FIELDS = {
    "input": ("input", "value"),
    "enter": ("state", "cause"),
    "leave": ("state", "cause"),
    "buffered": ("state", "form"),
    "dropped": ("state", "cause", *_PLACE),
    "refused": ("reason", "state", "form", "window", "missed_by", "left", "message", *_PLACE),
    "execute": ("step", "state"),
    "call": ("function", "args", "target"),
    "hit": ("target", "damage", "source"),
    "hurt": ("amount", "dodged", "from", "damage", "absorbed", "stopped_by", "message"),
    "error": ("message", *_PLACE),
    "controller_changed": ("controller",),
    "reload": (),
    "client_state": ("controller", "state", "from"),
    "clip_event": ("controller", "clip", "kind", "name"),
    "clip_end": ("controller", "clip"),
    "form_changed": ("form", "weapon"),
    "effect": ("skill", "effect_type"),
    "effect_started": ("effect", "target", "duration", *_EFFECT_DETAILS),
    "effect_ended": ("effect", "target", "cause", "distance"),
    "knockback": ("target", "distance"),
    "moved": ("source", "ahead", "aside", "up"),
    "equipped": ("charm", "form"),
    "unequipped": ("charm", "form"),
    "unlocked": ("ability",),
}

# The fields that hold one of the simulator's own words.
FIELD_VALUES = {
    "reason": (
        *("window_closed", "same_tree", "blocked_group", "cooldown", "condition", "no_match", "locked"),
        *("super_armor", "not_allowed", "busy", "airborne", "resource", "same_form"),
    ),
    "cause": (
        *("input", "derive", "pre_input", "cancel", "force", "auto", "skill", "try_state", "control", "script"),
        *("end", "move_cancel", "error", "reload", "replaced"),
        *("attack", "cast", "dash", "hurt", "expired", "spent", "detonated"),
    ),
    "window": ("derive", "cancel"),
    "kind": ("sound", "particle", "timeline", "named"),
    "stopped_by": ("held", "parry", "invincible"),
}
