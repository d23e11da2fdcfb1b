"""File names and arguments are UTF-8 whatever the locale: a file's name is an id, which other files must match."""

import os


def from_system(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "surrogateescape")


def for_system(text: str) -> str:
    return os.fsdecode(text.encode("utf-8", "surrogateescape"))


def can_be_path(text: str) -> bool:
    """JSON can spell a NUL, or half a surrogate pair, which the system takes in no name."""
    try:
        return "\0" not in for_system(text)
    except UnicodeError:
        return False
