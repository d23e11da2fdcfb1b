"""Plays a timeline under one inline controller."""

import textwrap

from chronos_cli import api

HERO = """
--- client/hero.yml
main:
  initial_state: idle
  states:
    act: {animation: act, inTick: 0}
    rooted: {animation: rooted, clientLock: {action: [JUMP, MOVE]}}
    idle: {animation: idle}
--- keybinding.yml
keys: {dodge: R, guard: G}
"""
ACT = "controller: main, state_name: act"
LEFT = "input: {type: MOUSE_CLICK, value: LEFT}"
RIGHT = "input: {type: MOUSE_CLICK, value: RIGHT}"
DODGE = "input: {type: KEY_PRESS, value: dodge}"


def sword(body, setting=""):
    """A pack with the controller `sword`. ACT, LEFT, RIGHT and DODGE in the body stand for those constants."""
    body = textwrap.dedent(body)
    for word, text in {"{ACT": ACT, "{LEFT": LEFT, "{RIGHT": RIGHT, "{DODGE": DODGE}.items():
        body = body.replace(word, "{" + text)
    return f"{HERO}--- controllers/sword.yml\nsetting: {{client_controller_id: hero, {setting}}}{body}\n"


def script(*steps, head="controller: sword", until="2s"):
    return f"--- script.yml\n{head}\nuntil: {until}\ntimeline:\n" + "".join(f"  - {{{step}}}\n" for step in steps)


def frames_of(path="script.yml", force=False):
    return [frame.to_json() for frame, _ in api.simulate(path, force=force)]


def events(frames, kind, *fields):
    """(ms, fields…) of each event of this type."""
    return [
        (frame["ms"], *(event.get(field) for field in fields))
        for frame in frames
        for event in frame["events"]
        if event["type"] == kind
    ]


def entered(frames):
    return events(frames, "enter", "state")
