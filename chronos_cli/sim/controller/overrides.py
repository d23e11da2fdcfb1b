"""The stack of controllers that other plugins have put on top, and what lies saved beneath each."""

from typing import Annotated

from chronos_cli.aria.scope import Scope
from chronos_cli.pack.records.steps.controller import Override
from chronos_cli.sim.controller.combat import cooldowns_left
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Deadline, KeyedAs


@stateful
class Saved:
    """What a covered controller keeps. Its cooldowns go on running."""

    controller: str | None
    variables: Scope
    ready_at: Annotated[dict[str, float], KeyedAs(cooldowns_left)]

    def __init__(self, controller: str | None, variables: Scope, ready_at: dict[str, float]) -> None:
        self.controller, self.variables, self.ready_at = controller, variables, ready_at


@stateful
class OverrideLayer:
    """`beneath` is the layer under this one, or for the lowest the player's own controller."""

    controller: str
    restore: str
    to: str | None
    until: Deadline[float]
    beneath: Saved

    def __init__(self, controller: str, step: Override, now: int, beneath: Saved) -> None:
        self.controller, self.restore, self.to = controller, step.restore, step.to.text if step.to else None
        self.until, self.beneath = now + step.duration, beneath


def first_run_out(layers: list[OverrideLayer], now: int) -> OverrideLayer | None:
    """Of layers that end together the lowest goes first, so the top one's `restore` decides."""
    return min((layer for layer in layers if layer.until <= now), key=lambda layer: layer.until, default=None)


def take_out(layers: list[OverrideLayer], layer: OverrideLayer) -> bool:
    """Whether it was on top. If not, the layer above it now covers what it covered."""
    place = layers.index(layer)
    del layers[place]
    if place < len(layers):
        layers[place].beneath = layer.beneath
    return place == len(layers)
