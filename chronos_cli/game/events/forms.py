"""What happens only with forms: to skills, lasting effects, charms and abilities."""

from typing import Annotated, Literal

from chronos_cli.base.name_kind import Kind
from chronos_cli.game.events.event import Event
from chronos_cli.game.name_fields import AbilityName, CharmName, FormName, OptionalTargetName, TargetName

Ending = Literal["expired", "spent", "detonated"]


class FormChanged(Event):
    """The actor took another form."""

    type = "form_changed"
    form: FormName
    weapon: Annotated[str | None, Kind.WEAPON]


class SkillFired(Event):
    """A skill's wind-up is over, and it takes effect."""

    type = "effect"
    skill: Annotated[str, Kind.SKILL]
    effect_type: str | None


class EffectStarted(Event):
    """A lasting effect began. Which of the last fields it has depends on its type."""

    type = "effect_started"
    effect: str
    target: OptionalTargetName = None
    duration: float = 0
    absorb: float | None = None
    changes: str | None = None
    magnitude: float | None = None
    entity: str | None = None
    count: int | None = None
    height: float | None = None
    stacks: float | None = None


class EffectEnded(Event):
    """A lasting effect ended, or a projectile did after `distance`."""

    type = "effect_ended"
    effect: str
    target: OptionalTargetName = None
    cause: Ending = "expired"
    distance: float | None = None


class KnockedBack(Event):
    """A target was pushed away, to `distance`."""

    type = "knockback"
    target: TargetName
    distance: float


class Moved(Event):
    """A skill moved the actor, to this position."""

    type = "moved"
    source: Annotated[str, Kind.SKILL]
    ahead: float
    aside: float
    up: float


class Equipped(Event):
    """A form put on a charm."""

    type = "equipped"
    charm: CharmName
    form: FormName


class Unequipped(Event):
    """A form took off a charm."""

    type = "unequipped"
    charm: CharmName
    form: FormName


class Unlocked(Event):
    """The actor gained an ability."""

    type = "unlocked"
    ability: AbilityName
