"""The kinds of thing that a pack gives names to."""

from enum import StrEnum


class Kind(StrEnum):
    STATE = "state"
    ABILITY = "ability"
    BONE = "bone"
    CHARM = "charm"
    CLIENT_STATE = "client_state"
    CLIP = "clip"
    CONTROLLER = "controller"
    EXECUTE = "execute"
    FORM = "form"
    KEY = "key"
    PARAMETER = "parameter"
    SKILL = "skill"
    SUB_CONTROLLER = "sub_controller"
    TARGET = "target"
    WEAPON = "weapon"
