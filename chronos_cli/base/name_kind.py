"""The kinds of thing that a pack gives names to."""

from enum import StrEnum


class Kind(StrEnum):
    STATE = "state"
