"""How a field of a step or an event says that it holds a name, and of what: `Annotated[str, Kind.STATE]`.

On a mapping, it is the keys that are names.
"""

from typing import Annotated

from chronos_cli.base.name_kind import Kind
from chronos_cli.base.record import declared_fields, per_class

StateName = Annotated[str, Kind.STATE]
KeyName = Annotated[str, Kind.KEY]
ControllerName = Annotated[str, Kind.CONTROLLER]
SubControllerName = Annotated[str, Kind.SUB_CONTROLLER]
ClientStateName = Annotated[str, Kind.CLIENT_STATE]
ClipName = Annotated[str, Kind.CLIP]
TargetName = Annotated[str, Kind.TARGET]
OptionalTargetName = Annotated[str | None, Kind.TARGET]
FormName = Annotated[str, Kind.FORM]
CharmName = Annotated[str, Kind.CHARM]
AbilityName = Annotated[str, Kind.ABILITY]


@per_class
def name_fields(record: type) -> dict[str, Kind]:
    """The kind of name in each field that holds one."""
    return {
        field: mark
        for field, hint in declared_fields(record).items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Kind)
    }
