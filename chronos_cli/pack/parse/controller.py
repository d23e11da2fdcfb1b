"""Reads `controllers/<id>.yml`, without what it inherits."""

from chronos_cli.pack.parse.combo import read_chain
from chronos_cli.pack.parse.state import read_state
from chronos_cli.pack.records.combo import Chain
from chronos_cli.pack.records.controller import LEGACY_CHAIN, Controller, InputBuffer
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Section


def read_controller(controller_id: str, top: Section) -> Controller:
    setting = top.section("setting")
    buffer, action = setting.section("input_buffer"), setting.section("action")
    states = top.section("state").registry(lambda state_id, state: read_state(state_id, controller_id, state))
    return Controller(
        id=controller_id,
        client_id=setting.optional_text("client_controller_id"),
        extends=setting.text("extends"),
        ancestors=(),
        model=setting.text("model"),
        animation_pack=setting.text("animation"),
        input_buffer=InputBuffer(buffer.flag("enabled"), buffer.integer("max_size"), buffer.integer("lifetime")),
        on_init=action.script("init"),
        on_damage=action.script("damage"),
        default_chain=setting.text("default_combo_chain"),
        own_states=states,
        states=states,
        chains=_chains(top),
        setting=setting,
        source=top,
    )


def _chains(top: Section) -> Registry[Chain]:
    chains = top.section("combo_chains").registry(read_chain)
    if top.is_broken("combo"):
        chains.unreadable.add(LEGACY_CHAIN)
    elif top.has("combo"):
        named = dict(chains)
        named.pop(LEGACY_CHAIN, None)
        chains.clear()
        chains.update({LEGACY_CHAIN: read_chain(LEGACY_CHAIN, top.section("combo")), **named})
    return chains
