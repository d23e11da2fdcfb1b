"""Names in an `expect` that nothing in the pack has.

A state, or an aimed skill, is judged wherever it stands. Any other name is judged where the check could never fail
with it, since elsewhere the failing check shows what the frame holds instead.
"""

from collections.abc import Iterator
from functools import cached_property

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import suggest
from chronos_cli.game.client_functions import CLIENT_OBJECTS
from chronos_cli.game.events.catalog import EVENTS
from chronos_cli.game.events.event import json_fields, json_key
from chronos_cli.game.frame_json import EVENT_KEYS
from chronos_cli.game.name_fields import name_fields
from chronos_cli.game.server_functions import SELF
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.rules.scenario.expected_words import MEND, ExpectedWords
from chronos_cli.semantics.names.anywhere import names_anywhere
from chronos_cli.semantics.script_sites import sites
from chronos_cli.source.tree import Map, Seq
from chronos_cli.source.yaml.unquoted_values import as_text

_STATES = (Kind.STATE, Kind.CLIENT_STATE)
# The rule for each kind, and what a message calls it.
_KINDS = {
    Kind.STATE: ("unknown-state", msg("a state")),
    Kind.CLIENT_STATE: ("unknown-client-state", msg("a client state")),
    Kind.SUB_CONTROLLER: ("unknown-sub-controller", msg("a sub-controller")),
    Kind.CONTROLLER: ("unknown-controller", msg("a controller")),
    Kind.KEY: ("unknown-key-id", msg("a key id")),
    Kind.CLIP: ("unknown-animation", msg("a clip")),
    Kind.EXECUTE: ("bad-value", msg("an execute step")),
    Kind.TARGET: ("bad-value", msg("a target")),
    Kind.FORM: ("unknown-form", msg("a form")),
    Kind.WEAPON: ("unknown-weapon", msg("a weapon")),
    Kind.SKILL: ("unknown-skill", msg("a skill")),
    Kind.CHARM: ("unknown-charm", msg("a charm")),
    Kind.ABILITY: ("unknown-ability", msg("an ability")),
}


class ExpectedNames:
    def __init__(self, scenario: Scenario, pack: Pack) -> None:
        self._scenario, self._pack = scenario, pack
        self._words = ExpectedWords(scenario, pack)
        self._known: dict[Kind, list[str] | None] = {}

    def faults(self, frame: Map) -> Iterator[Fault]:
        yield from self._value(frame, "state", [Kind.STATE])
        yield from self._value(frame, "aiming", [Kind.SKILL])
        for sub in _sections(frame.get("client")):
            yield from self._value(sub, "state", [Kind.CLIENT_STATE])
            yield from self._absent(sub.get("clips"), Kind.CLIP, 0)
        yield from self._absent(frame.get("client"), Kind.SUB_CONTROLLER, None)
        yield from self._absent(frame.get("targets"), Kind.TARGET, None)
        yield from self._words.unset(frame.get("vars"))
        for target in _sections(frame.get("targets")):
            yield from self.faults(target)
        for key in EVENT_KEYS:
            events = frame.get(key)
            for event in events if isinstance(events, Seq) else [events]:
                if isinstance(event, Map):
                    yield from self._event(event, forbidden=key == "no_events")

    def _event(self, event: Map, forbidden: bool) -> Iterator[Fault]:
        fitting = [
            {json_key(field): kind for field, kind in name_fields(each).items()}
            for name, each in EVENTS.items()
            if event.get("type", name) == name and event.keys() <= {"type", *json_fields(each)}
        ]
        for key in event:
            kinds = list(dict.fromkeys(fields[key] for fields in fitting if key in fields))
            if not kinds or any(key not in fields for fields in fitting):
                continue
            # The value of any other input is a button or an action.
            names_a_thing = Kind.KEY not in kinds or str(event.get("input")).startswith("KEY_")
            if names_a_thing and (forbidden or kinds[0] in _STATES):
                yield from self._value(event, key, kinds)
        if forbidden and fitting:
            yield from self._words.forbidden(event)
        function = event.get("function")
        if forbidden and fitting and isinstance(function, str) and function.rpartition(".")[2] not in self._functions:
            message = msg('there is no function "{name}"', name=function)
            meant = suggest(function, sorted(self._functions))
            yield Fault("unknown-function", Finding(event.value_span("function"), message, MEND, meant))

    @cached_property
    def _functions(self) -> set[str]:
        built_in = {name for each in (SELF, *CLIENT_OBJECTS.values()) for name in each.entries}
        declared = {name.rpartition(".")[2] for name in self._pack.config.functions}
        return built_in | declared | {call.name for site in sites(self._pack) for call in site.usage.calls}

    def _value(self, owner: Map, key: str, kinds: list[Kind]) -> Iterator[Fault]:
        value = owner.get(key)
        if isinstance(value, str | int | float):
            yield from self._name(as_text(value), owner.value_span(key), kinds)

    def _absent(self, owner: object, kind: Kind, nothing: int | None) -> Iterator[Fault]:
        """The keys that are expected to hold what a missing key gives."""
        if isinstance(owner, Map):
            for name, value in owner.items():
                if value == nothing:
                    yield from self._name(name, owner.key_span(name), [kind])

    def _name(self, name: str, span: Span, kinds: list[Kind]) -> Iterator[Fault]:
        known: list[str] = []
        for kind in kinds:
            if kind not in self._known:
                self._known[kind] = names_anywhere(kind, self._pack, self._scenario)
            names = self._known[kind]
            if names is None or name in names:
                return
            known += names
        rule, thing = _KINDS[kinds[0]]
        message = msg('nothing in the pack or the script has {thing} named "{name}"', thing=thing, name=name)
        yield Fault(rule, Finding(span, message, MEND, suggest(name, known)))


def _sections(owner: object) -> list[Map]:
    return [value for value in owner.values() if isinstance(value, Map)] if isinstance(owner, Map) else []
