"""Names in a script's `expect` that no frame can have. Under `no_events`, such a mistake would always pass."""

from collections.abc import Iterator, Sequence

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import suggest
from chronos_cli.game.events.catalog import EVENTS, fixed_words
from chronos_cli.game.events.event import json_fields
from chronos_cli.game.frame_json import EVENT_KEYS, EXPECT_KEYS
from chronos_cli.source.tree import Map, Seq


def expectation_faults(wanted: Map, in_arena: bool = False) -> Iterator[Fault]:
    """In the arena, each target has the keys of a frame too."""
    targets = wanted.get("targets")
    for target in targets.values() if in_arena and isinstance(targets, Map) else ():
        if isinstance(target, Map):
            yield from _key_faults(target, (*EXPECT_KEYS, "distance"))
    yield from _key_faults(wanted, EXPECT_KEYS)


def _key_faults(wanted: Map, keys: Sequence[str]) -> Iterator[Fault]:
    for key, value in wanted.items():
        if key not in keys:
            mend = msg("a frame has these keys: {keys}", keys=keys)
            if key.partition(".")[0] in keys:
                mend = msg("write each part of the path as a section inside the one before")
            message = msg('no frame has a key "{key}"', key=key)
            yield Fault("unknown-key", Finding(wanted.key_span(key), message, mend, suggest(key, keys)))
        elif key in EVENT_KEYS and isinstance(value, Seq):
            for index, event in enumerate(value):
                yield from _event_faults(event, value.value_span(index))
        elif key in EVENT_KEYS:
            yield from _event_faults(value, wanted.value_span(key))


def _event_faults(event: object, span: Span) -> Iterator[Fault]:
    """A wanted event is a bare type, or a map of some fields, which need not include the type."""
    if not isinstance(event, Map) or not event:
        yield from _type_faults(event, span)
    elif "type" not in event:
        yield from _field_faults(event, None)
    elif faults := list(_type_faults(event["type"], event.value_span("type"))):
        yield from faults
    else:
        yield from _field_faults(event, event["type"])


def _type_faults(kind: object, span: Span) -> Iterator[Fault]:
    if not isinstance(kind, str):
        mend = msg('write a type such as "refused", or a section with "type" and some fields')
        yield Fault("wrong-type", Finding(span, msg("this does not name an event"), mend))
    elif kind not in EVENTS:
        yield _not_among(list(EVENTS), kind, span, msg('no event has the type "{type}"', type=kind))


def _field_faults(event: Map, kind: str | None) -> Iterator[Fault]:
    known = (
        "type",
        *(
            json_fields(EVENTS[kind])
            if kind
            else sorted({key for each in EVENTS.values() for key in json_fields(each)})
        ),
    )
    for field, value in event.items():
        if field not in known:
            message = msg('no event has a field "{field}"', field=field)
            if kind:
                message = msg('the event "{type}" has no field "{field}"', type=kind, field=field)
            mend = msg("the fields are: {names}", names=known)
            yield Fault("unknown-key", Finding(event.key_span(field), message, mend, suggest(field, known)))
        elif fixed_words(field) and value is not None and value not in fixed_words(field):
            message = msg('"{field}" is never "{value}"', field=field, value=str(value))
            yield _not_among(fixed_words(field), str(value), event.value_span(field), message)


def _not_among(known: Sequence[str], word: str, span: Span, message: Message) -> Fault:
    mend = msg("write one of: {words}", words=known)
    return Fault("bad-value", Finding(span, message, mend, suggest(word, known)))
