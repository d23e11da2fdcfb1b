"""The names in a simulate script: above its timeline, in its steps, and in what it expects."""

from collections.abc import Mapping

from chronos_cli.base.name_kind import Kind
from chronos_cli.game.events.catalog import EVENTS
from chronos_cli.game.events.event import json_fields, json_key
from chronos_cli.game.frame_json import FrameJson
from chronos_cli.game.name_fields import name_fields
from chronos_cli.game.server_functions import SELF
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import Expect
from chronos_cli.semantics.in_play import fighter_taking
from chronos_cli.semantics.names.collect.file_names import INDEXED, FileNames
from chronos_cli.semantics.names.collect.placeholders import add_cooldowns, kind_given_by
from chronos_cli.semantics.names.occurrence import Role, Scope, Within
from chronos_cli.source.tree import Map, Seq
from chronos_cli.source.yaml.unquoted_values import as_text

_OF_A_FRAME = {key: kind for key, kind in name_fields(FrameJson).items() if kind in INDEXED}
# A status, and so the source of a hit, goes by the id of its skill if it has one.
_STATUSES = dict.fromkeys(("source", "effect"), Kind.SKILL)


def scenario_names(scenario: Scenario, top: Map) -> FileNames:
    return _Collector(scenario, top).names


class _Collector:
    def __init__(self, scenario: Scenario, top: Map) -> None:
        names = self.names = FileNames(top.text)
        scope = self._scope = Scope(Within.SCENARIO, top.text.file)
        self._scenario = scenario
        # Whose states and variables are meant: a target's, or with None the player's.
        self._fighter: str | None = None
        names.add_name(Kind.CONTROLLER, Role.REFERENCE, scope, "controller", scenario.controller)
        names.add_name(Kind.CLIENT, Role.REFERENCE, scope, "client", scenario.client)
        names.add_name(Kind.FORM, Role.REFERENCE, scope, "form", scenario.form)
        names.add_name(Kind.PROFESSION, Role.REFERENCE, scope, "profession", scenario.profession)
        for fighter in scenario.fighters.values():
            names.add_name(Kind.CONTROLLER, Role.REFERENCE, scope, "controller", fighter.controller)
            names.add_name(Kind.FORM, Role.REFERENCE, scope, "form", fighter.form)
            names.add_name(Kind.PROFESSION, Role.REFERENCE, scope, "profession", fighter.profession)
        self._keys(top, "vars", Kind.VARIABLE)
        for facts in (_map(top, "player"), *(_map(entry, "set") for entry in _maps(top, "timeline"))):
            self._held_item(_map(facts, "main_hand"))
            self._placeholders(_map(facts, "papi"))
        for timed in scenario.steps:
            step = names.holder = timed.step
            self._fighter = None if isinstance(step, Expect) else fighter_taking(step, scenario)
            for kind, name in step.names():
                if kind in INDEXED:
                    names.add_name(kind, Role.REFERENCE, self._scope_of(kind), step.key, name)
            if isinstance(step, Expect):
                self._expectation(step.wanted)

    def _scope_of(self, kind: Kind, sub: str | None = None) -> Scope:
        inner = {Kind.CLIENT_STATE: sub, Kind.STATE: self._fighter, Kind.VARIABLE: self._fighter}
        return self._scope._replace(inner=inner.get(kind))

    def _held_item(self, item: Map, above: str = "") -> None:
        """A main-hand router reads a controller's id from the item, whose data may be nested."""
        for path, value in item.items():
            if isinstance(value, Map):
                self._held_item(value, f"{above}{path}.")
            elif name := _text(value):
                scope = self._scope._replace(inner=above + path)
                self.names.add(Kind.CONTROLLER, Role.MENTION, name, scope, "main_hand", *item.places[path][2:])

    def _placeholders(self, answers: Map) -> None:
        for placeholder in answers:
            add_cooldowns(self.names, self._scope, "papi", placeholder, answers.text, answers.places[placeholder][:2])
        self._values(answers, {key: kind for key in answers if (kind := kind_given_by(key))})

    def _expectation(self, frame: Map) -> None:
        self._values(frame, _OF_A_FRAME)
        for key, kind in (*_OF_A_FRAME.items(), ("vars", Kind.VARIABLE)):
            self._keys(frame, key, kind)
        subs, targets = _map(frame, "client"), _map(frame, "targets")
        for sub in subs:
            self._values(_map(subs, sub), {"state": Kind.CLIENT_STATE}, inner=sub)
        viewers = _map(frame, "viewers")
        for viewer in viewers:
            self._expectation(_map(viewers, viewer))
        self._keys(frame, "effects", Kind.SKILL)
        for name in targets:
            outer, self._fighter = self._fighter, name
            self._expectation(_map(targets, name))
            self._fighter = outer
        for projectile in _maps(frame, "projectiles"):
            self._values(projectile, {"skill": Kind.SKILL})
        for event in (*_maps(frame, "events"), *_maps(frame, "no_events")):
            self._event(event)

    def _event(self, event: Map) -> None:
        kinds = _STATUSES | _named_fields(event)
        if not (_text(event.get("input")) or "KEY_").startswith("KEY_"):
            kinds.pop("value", None)
        self._values(event, kinds, inner=_text(event.get("controller")))
        entry, arguments = SELF.entries.get(_text(event.get("function")) or ""), event.get("args")
        if entry and isinstance(arguments, Seq):
            for param, value, place in zip(entry.signature.params, arguments, arguments.places, strict=False):
                if param in entry.names and (name := _text(value)):
                    kind = entry.names[param]
                    self.names.add(kind, Role.MENTION, name, self._scope_of(kind), "args", *place[2:])

    def _values(self, owner: Map, kinds: Mapping[str, Kind], inner: str | None = None) -> None:
        """`inner` is the sub-controller of a client state."""
        for key, value in owner.items():
            if key in kinds and (name := _text(value)) is not None:
                # While a form casts, its state is the skill's id.
                form = self._scenario.fighters.get(self._fighter or "", self._scenario).form
                kind = Kind.SKILL if kinds[key] is Kind.STATE and form else kinds[key]
                self.names.add(kind, Role.MENTION, name, self._scope_of(kind, inner), key, *owner.places[key][2:])

    def _keys(self, owner: Map, key: str, kind: Kind) -> None:
        inner = _map(owner, key)
        for name in inner:
            self.names.add(kind, Role.MENTION, name, self._scope_of(kind), key, *inner.places[name][:2])


def _named_fields(wanted: Map) -> dict[str, Kind]:
    """Without a `type`, those of the first event that has all the fields."""
    fitting = (event for event in EVENTS.values() if wanted.keys() <= set(json_fields(event)))
    event = EVENTS.get(_text(wanted["type"]) or "") if "type" in wanted else next(fitting, None)
    return {json_key(field): kind for field, kind in name_fields(event).items() if kind in INDEXED} if event else {}


def _text(value: object) -> str | None:
    return as_text(value) if isinstance(value, str | int | float) else None


def _map(owner: Map, key: str) -> Map:
    value = owner.get(key)
    return value if isinstance(value, Map) else Map(owner.text)


def _maps(owner: Map, key: str) -> list[Map]:
    """A list of maps, or one alone."""
    value = owner.get(key)
    return [item for item in (value if isinstance(value, Seq) else [value]) if isinstance(item, Map)]
