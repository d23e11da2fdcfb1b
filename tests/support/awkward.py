"""Names that some format would like to read as its own syntax, and packs made of plain values."""

import json

NAMES = (
    *('say "hi"', "back\\slash\\", "\\N\\l", "[a](b){c}", "#35;#;", "a|b", "<b>x</b>", "&amp;&", "`code`", "*a* _b_"),
    *("two\nlines", "end", "direction TB", "%%{init}%%", "$$x$$", "fa:fa-car", "style:#f;", "- item", "a-->b"),
    *("太刀·居合（一）", "удар", "ضربة", "🔥", "=1+1", "+x", "@x", "\tx", "\rx", "1-2", "007", "TRUE", "Mar-1"),
)


def move(**keys):
    return {"controller": "main", "state_name": "act", "duration": 500, **keys}


def key(name, **keys):
    return {"input": {"type": "KEY_PRESS", "value": name}, **keys}


def pack_text(states, combo, client=None, setting=(), **top):
    client = client or {"main": {"initial_state": "idle", "states": {"idle": {"animation": "idle"}}}}
    controller = {"setting": {"client_controller_id": "hero", **dict(setting)}, "state": states, "combo": combo, **top}
    files = {"client/hero.yml": client, "controllers/sword.yml": controller}
    return "".join(f"--- {path}\n{json.dumps(tree, ensure_ascii=False)}\n" for path, tree in files.items())


def awkward_pack():
    clips = {name: {"animation": "a", "in": {"*": name}} for name in NAMES}
    return pack_text(
        {name: move() for name in NAMES},
        {name: key(name) for name in NAMES},
        {
            name: {"initial_state": NAMES[0], "states": clips if name == NAMES[0] else {NAMES[0]: {"animation": "a"}}}
            for name in NAMES
        },
    )
