"""Every event by its type, and the words that their fields can hold."""

from functools import cache
from typing import Literal, get_args, get_origin

from chronos_cli.game.events import client, forms, server
from chronos_cli.game.events.event import Event, json_key

# The order counts: an `expect` without a type is read as the first event that has its keys.
EVENTS: dict[str, type[Event]] = {
    event.type: event
    for topic in (server, client, forms)
    for event in Event.__subclasses__()
    if event.__module__ == topic.__name__
}


@cache
def fixed_words(key: str) -> tuple[str, ...]:
    """The words that a JSON field of this name can hold in any event. Empty if they are not fixed."""
    hints = [
        hint for event in EVENTS.values() for field, hint in event.__annotations__.items() if json_key(field) == key
    ]
    literals = [part for hint in hints for part in (hint, *get_args(hint)) if get_origin(part) is Literal]
    return tuple(dict.fromkeys(word for literal in literals for word in get_args(literal)))
