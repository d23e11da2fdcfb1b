"""`controllers/<id>.yml`, with `extends` resolved."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.pack.records.combo import Chain, Node, read_chain
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State, read_state
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Section

LEGACY_CHAIN = "legacy"


class InputBuffer(NamedTuple):
    enabled: bool
    max_size: int
    lifetime: int


class Controller(NamedTuple):
    """`states` holds inherited states too. `ancestors` are nearest first, and end before one would repeat."""

    id: str
    client_id: str | None
    extends: str
    ancestors: tuple[str, ...]
    model: str
    animation_pack: str
    input_buffer: InputBuffer
    on_init: Script | None
    on_damage: Script | None
    default_chain: str
    own_states: Registry[State]
    states: Registry[State]
    chains: Registry[Chain]
    setting: Section
    source: Section

    @property
    def model_id(self) -> str:
        return self.model or self.animation_pack

    @property
    def roots(self) -> tuple[Node, ...]:
        """Those of the default chain."""
        chain = self.chains.get(self.default_chain)
        return tuple(chain.roots.values()) if chain else ()

    def nodes(self) -> Iterator[Node]:
        for chain in self.chains.values():
            yield from chain.nodes()

    def action_scripts(self) -> list[Script]:
        """Those that no heir inherits."""
        return [script for script in (self.on_init, self.on_damage) if script]

    def scripts(self) -> list[Script]:
        """Every script that can run under this controller, those of inherited states too."""
        return self.action_scripts() + [script for state in self.states.values() for script in state.scripts()]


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


def resolve_inheritance(controllers: Registry[Controller]) -> None:
    for controller in list(controllers.values()):
        if controller.extends or controller.setting.is_broken("extends"):
            controllers[controller.id] = _with_inherited(controller, controllers)


def _with_inherited(heir: Controller, controllers: Registry[Controller]) -> Controller:
    line = {heir.id: heir}
    eldest = heir
    while eldest.extends in controllers and eldest.extends not in line:
        eldest = controllers[eldest.extends]
        line[eldest.id] = eldest
    states: Registry[State] = Registry(complete=not eldest.extends and not eldest.setting.is_broken("extends"))
    for controller in reversed(line.values()):
        states.update(controller.own_states)
        states.complete &= controller.own_states.complete
        states.unreadable |= controller.own_states.unreadable
    return heir._replace(ancestors=tuple(line)[1:], states=states)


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
