"""Free text in an `expect` that no frame can hold, where the check could then never fail."""

from collections.abc import Collection, Iterator
from functools import cached_property

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.forms import FormInput
from chronos_cli.pack.records.weapon import ON_HIT_TYPES
from chronos_cli.semantics.names.anywhere import names_anywhere
from chronos_cli.semantics.script_sites import sites
from chronos_cli.source.tree import Map

MEND = msg("correct the name, or remove this check")
_INPUTS = (
    *("MOUSE_CLICK", "MOUSE_HOLD", "MOUSE_HOLD_RELEASE", "KEY_PRESS", "KEY_HOLD", "KEY_HOLD_RELEASE", "ACTION"),
    *(step.key.upper() for step in FormInput.__subclasses__()),
)
_OWN_EFFECTS = ("invincible", "parry", *ON_HIT_TYPES)


class ExpectedWords:
    def __init__(self, scenario: Scenario, pack: Pack) -> None:
        self._scenario, self._pack = scenario, pack

    def forbidden(self, event: Map) -> Iterator[Fault]:
        yield from _unless_among(event, "input", _INPUTS)
        if not event.keys().isdisjoint(("source", "effect")):
            skills, forms = names_anywhere(Kind.SKILL, self._pack, self._scenario), self._pack.forms
            if forms is None or (skills is not None and forms.weapons.hides_nothing):
                effects = [*(skills or ()), *_OWN_EFFECTS]
                attacks = [attack.type for attack in forms.attacks()] if forms else []
                yield from _unless_among(event, "effect", effects)
                yield from _unless_among(event, "source", [*effects, *attacks])

    def unset(self, variables: object) -> Iterator[Fault]:
        if isinstance(variables, Map):
            for name, value in variables.items():
                if value is None and self._variables is not None and name not in self._variables:
                    message = msg('nothing in the pack or the script sets "var.{name}"', name=name)
                    meant = suggest(name, sorted(self._variables))
                    yield Fault("bad-value", Finding(variables.key_span(name), message, MEND, meant))

    @cached_property
    def _variables(self) -> set[str] | None:
        """None where another mistake may hide one."""
        if self._pack.faults:
            return None
        used = (each for site in sites(self._pack) for each in (*site.usage.writes, *site.usage.reads))
        owners = (self._scenario, *self._scenario.fighters.values())
        given = {name.removeprefix("var.") for owner in owners for name in owner.variables}
        return given | {each.name for each in used if each.namespace == "var"}


def _unless_among(event: Map, field: str, known: Collection[str]) -> Iterator[Fault]:
    value = event.get(field)
    if isinstance(value, str) and value not in known:
        message = msg('"{field}" is never "{value}"', field=field, value=value)
        yield Fault("bad-value", Finding(event.value_span(field), message, MEND, suggest(value, known)))
