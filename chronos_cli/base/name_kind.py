"""The kinds of thing that a pack gives names to."""

from enum import StrEnum


class Kind(StrEnum):
    """`COOLDOWN` is a cooldown's group, and `SKILL` is a profession's or a form's."""

    STATE = "state"
    ABILITY = "ability"
    BONE = "bone"
    CHAIN = "chain"
    CHARM = "charm"
    CLIENT = "client"
    CLIENT_STATE = "client_state"
    CLIP = "clip"
    CONTROLLER = "controller"
    COOLDOWN = "cooldown"
    EXECUTE = "execute"
    FORM = "form"
    GROUP = "group"
    KEY = "key"
    MYTHIC_SKILL = "mythic_skill"
    PARAMETER = "parameter"
    PROFESSION = "profession"
    SKILL = "skill"
    SUB_CONTROLLER = "sub_controller"
    TARGET = "target"
    VARIABLE = "variable"
    WEAPON = "weapon"

    @property
    def option(self) -> str:
        """As it is typed on the command line."""
        return self.value.replace("_", "-")


RENAMED = (
    Kind.STATE,
    Kind.CLIENT_STATE,
    Kind.SUB_CONTROLLER,
    Kind.CONTROLLER,
    Kind.CLIENT,
    Kind.CHAIN,
    Kind.KEY,
    Kind.GROUP,
    Kind.COOLDOWN,
    Kind.VARIABLE,
    Kind.SKILL,
    Kind.PROFESSION,
    Kind.MYTHIC_SKILL,
)
"""The kinds that can be renamed."""
