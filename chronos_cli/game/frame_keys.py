"""What a script may `expect`: the top-level keys of a frame, `no_events`, and the types of events."""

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

EVENT_TYPES = (
    *("input", "enter", "leave", "buffered", "dropped", "refused", "execute", "call", "hit", "hurt", "error"),
    *("controller_changed", "reload", "client_state", "clip_event", "clip_end"),
    *("form_changed", "effect", "effect_started", "effect_ended", "knockback", "moved"),
    *("equipped", "unequipped", "unlocked"),
)
