"""`keybinding.yml`, and the key ids that other files take from it."""

from collections.abc import Iterator
from functools import cache
from pkgutil import get_data

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.schema.section import Section
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning


@semantic_rule("unknown-key-id", Severity.ERROR, msg("no key of the player's sends this input"))
def unknown_key_id(meaning: Meaning) -> Iterator[Finding]:
    """A key input or a skill slot names a key id that `keybinding.yml` does not register.

    Write the id on the left of a line under `keys`, not the physical key on its right: players can bind the id to
    any key they like.

    Bad:
        --- keybinding.yml
        keys: {dodge: LEFT_ALT}
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          roll: {controller: main, state_name: act, duration: 600}
        combo:
          roll: {input: {type: KEY_PRESS, value: LEFT_ALT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          roll: {controller: main, state_name: act, duration: 600}
        combo:
          roll: {input: {type: KEY_PRESS, value: dodge}}
    """
    keybinding = meaning.pack.keybinding
    if in_doubt(keybinding.source, "keys"):
        return
    slots = {slot.text for slot in keybinding.skill_slots}
    for use in meaning.names.unknown(Kind.KEY):
        if use.key == "skill_slots" or (isinstance(use.holder, Node) and use.name not in slots):
            yield _unregistered(meaning.pack, use.name, use.span)


@rule("skill-key-in-combo", Severity.ERROR, msg("the key casts the slot's skill, and never reaches this node"))
def skill_key_in_combo(pack: Pack) -> Iterator[Finding]:
    """A combo uses a key that is in `skill_slots`.

    Such a key goes to the profession's loadout instead of the combo tree. The root of a skill's chain needs no key,
    since its route starts it: give it the input `AUTO`.

    Bad:
        --- keybinding.yml
        keys: {dodge: LEFT_ALT, skill1: R}
        skill_slots: [dodge, skill1]
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          roll: {controller: main, state_name: act, duration: 600}
        combo:
          roll: {input: {type: KEY_PRESS, value: dodge}}
    Good:
        --- keybinding.yml
        keys: {dodge: LEFT_ALT, skill1: R}
        skill_slots: [skill1]
    """
    slots = {slot.text for slot in pack.keybinding.skill_slots}
    for controller, node, name, written in _key_inputs(pack) if slots else ():
        if name in slots:
            message = msg('"{key}" is a skill slot, so combos never receive it', key=name)
            mend = msg('use another key id, or take "{key}" out of "skill_slots" in keybinding.yml', key=name)
            if not node.parent and node.chain != controller.default_chain:
                mend = msg('write "type: AUTO" with no value: the route of a skill starts this node')
            yield Finding(written.value_span("value"), message, mend)


@rule("unknown-physical-key", Severity.WARNING, msg("the action has no key until the player binds one"))
def unknown_physical_key(pack: Pack) -> Iterator[Finding]:
    """A key id is bound to a key that the game does not know.

    Keys are written in capitals, and those that a keyboard has twice say which one: `LEFT_SHIFT`, `RIGHT_CONTROL`.

    Bad:
        --- keybinding.yml
        keys: {dodge: ALT}
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
    Good:
        --- keybinding.yml
        keys: {dodge: LEFT_ALT}
    """
    for name, span in pack.keybinding.keys.values():
        known = physical_keys()
        if name not in known:
            spelt_out = name.upper().replace("CTRL", "CONTROL")
            likely = next((key for key in (spelt_out, f"LEFT_{spelt_out}") if key in known), None)
            mend = msg('write a key name such as "R", "F5", "SPACE", "LEFT_ALT" or "KP_1"')
            yield Finding(span, msg('the game has no key "{key}"', key=name), mend, likely or suggest(name, known))


@rule("shared-physical-key", Severity.INFO, msg("the two actions compete for one key until the player binds another"))
def shared_physical_key(pack: Pack) -> Iterator[Finding]:
    """Two key ids are bound to one key.

    That is harmless if no controller uses both. Otherwise give each its own key.

    Bad:
        --- keybinding.yml
        keys: {dodge: R, guard: R}
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
    Good:
        --- keybinding.yml
        keys: {dodge: R, guard: G}
    """
    first_ids: dict[str, str] = {}
    for key_id, (key, span) in pack.keybinding.keys.items():
        first = first_ids.setdefault(key, key_id)
        if key and first != key_id:
            message = msg('"{name}" and "{other}" are both on the key {key}', name=key_id, other=first, key=key)
            yield Finding(span, message, msg("give one of them another key"))


@semantic_rule("unknown-slot", Severity.INFO, msg("no key casts this skill; only another plugin can"))
def unknown_slot(meaning: Meaning) -> Iterator[Finding]:
    """A loadout fills a slot that is not in `skill_slots`.

    Only the keys listed there cast skills. Other plugins can cast any slot, so this may be on purpose.

    Bad:
        --- keybinding.yml
        keys: {skill1: R}
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
        skills:
          allowed: ["rpg:slash"]
          loadout: {skill1: {skill: "rpg:slash"}}
          definitions: {"rpg:slash": {routes: {sword: {chain: legacy, entry: slash}}}}
    Good:
        --- keybinding.yml
        keys: {skill1: R}
        skill_slots: [skill1]
    """
    keybinding = meaning.pack.keybinding
    if not keybinding.keys.complete or in_doubt(keybinding.source, "skill_slots"):
        return
    slots = dict.fromkeys(slot.text for slot in keybinding.skill_slots)
    misspelt = {suggest(slot, keybinding.keys) for slot in slots if keybinding.keys.lacks(slot)}
    for use in meaning.names.references(Kind.KEY):
        if use.key == "loadout" and use.name not in slots and use.name not in misspelt:
            message = msg('"{slot}" is not one of the "skill_slots" in keybinding.yml', slot=use.name)
            mend = msg("list it there, or use a slot that is listed")
            yield Finding(use.span, message, mend, suggest(use.name, slots))


@cache
def physical_keys() -> tuple[str, ...]:
    return tuple((get_data("chronos_cli.game", "physical_keys.txt") or b"").decode().split())


def _key_inputs(pack: Pack) -> Iterator[tuple[Controller, Node, str, Section]]:
    for controller in pack.controllers.values():
        for node in controller.nodes():
            for (kind, value), written in zip(node.trigger.inputs, node.trigger.sources, strict=True):
                if kind.startswith("KEY_"):
                    yield controller, node, value, written


def _unregistered(pack: Pack, name: str, span: Span) -> Finding:
    keys = pack.keybinding.keys
    if "keybinding.yml" not in pack.documents:
        message = msg('the key id "{key}" is not registered: the pack has no keybinding.yml', key=name)
        return Finding(span, message, msg('create keybinding.yml, and bind "{key}" to a key under "keys"', key=name))
    message = msg('keybinding.yml registers no key id "{key}"', key=name)
    bound = next((key_id for key_id, physical in keys.items() if physical.text == name), None)
    if bound is not None:
        return Finding(span, message, msg('"{key}" is a physical key: write the id bound to it', key=name), bound)
    return Finding(span, message, msg('write an id from under "keys", or add it there'), suggest(name, keys))


COMBO_RULES = (unknown_key_id, skill_key_in_combo)
PROFESSION_RULES = (unknown_physical_key, shared_physical_key, unknown_slot)
