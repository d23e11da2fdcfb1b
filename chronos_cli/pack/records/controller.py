"""`controllers/<id>.yml`, with `extends` resolved."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.pack.records.combo import Chain, Node
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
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
