"""The steps that only a body in the arena can take."""

from typing import Annotated, Any

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.script_values import plain_number
from chronos_cli.pack.records.steps.buttons import SendAction
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Name, Section

_WAYS = {"forward": (1, 0), "back": (-1, 0), "left": (0, -1), "right": (0, 1), "stop": (0, 0)}

# The facts that follow the body, each with the step that changes it.
BODY_FACTS = {"speed": "move: forward", "on_ground": "action: JUMP", "jumping": "action: JUMP"}


class Walk(Step):
    """The actor holds one direction, two or none, until the next such step."""

    key = "move"
    ways: tuple[str, ...]

    @property
    def direction(self) -> tuple[int, int] | None:
        """Ahead and to the right. Opposite ways cancel, as their keys do."""
        ahead, aside = (sum(_WAYS[way][axis] for way in set(self.ways)) for axis in (0, 1))
        return (ahead, aside) if ahead or aside else None

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (entry.texts(cls.key),)

    def _written(self) -> object:
        return self.ways[0] if len(self.ways) == 1 else list(self.ways)


class Face(Step):
    """The actor turns once, to a target or else to a yaw."""

    key = "face"
    target: Annotated[Name | None, Kind.TARGET]
    yaw: float = 0

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (entry.name(cls.key),) if isinstance(entry.value(cls.key), str) else (None, entry.number(cls.key))

    def _written(self) -> object:
        return self.target.text if self.target else plain_number(self.yaw)


def is_jump(step: Step) -> bool:
    return isinstance(step, SendAction) and step.button == "JUMP"


def body_fact_fault(fact: Name) -> Fault:
    message = msg('in the arena, the fact "{fact}" follows the body and cannot be set', fact=fact.text)
    return Fault("bad-value", Finding(fact.span, message, msg('use the step "{step}"', step=BODY_FACTS[fact.text])))
