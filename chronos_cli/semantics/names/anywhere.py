"""All the names of one kind that a run of a simulate script could show, whatever it has in play."""

from collections.abc import Iterable, Sequence
from typing import Any

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.weapon import ANIMATION_KEYS
from chronos_cli.pack.registry import Registry
from chronos_cli.semantics.follow_on import in_doubt

_SWITCH, _PLAYER = "switch", "player"


def names_anywhere(kind: Kind, pack: Pack, scenario: Scenario) -> list[str] | None:
    """None where they are not known, or where another mistake may hide one."""
    controllers, clients, forms = pack.controllers, pack.clients, pack.forms
    subs = [sub for client in clients.values() for sub in client.subs.values()]
    to_subs: list[Registry[Any]] = [clients, *(client.subs for client in clients.values())]
    to_states: list[Registry[Any]] = [controllers, *(each.states for each in controllers.values())]
    if kind in (Kind.STATE, Kind.EXECUTE) and any(in_doubt(each.source, "state") for each in controllers.values()):
        return None
    match kind:
        case Kind.STATE:
            names = [name for each in controllers.values() for name in each.states]
            if forms is None:
                return _unless_hidden(names, to_states)
            return _unless_hidden([*names, *ANIMATION_KEYS, *forms.skills, _SWITCH], [*to_states, forms.skills])
        case Kind.EXECUTE:
            states = [state for each in controllers.values() for state in each.own_states.values()]
            if any(state.source.reading.broken for state in states):
                return None
            return _unless_hidden((step.name for state in states for step in state.executes), to_states)
        case Kind.SUB_CONTROLLER:
            return _unless_hidden((sub.name for sub in subs), to_subs)
        case Kind.CLIENT_STATE:
            names = [name for sub in subs for name in sub.states]
            return _unless_hidden(names, [*to_subs, *(sub.states for sub in subs)])
        case Kind.CLIP:
            if any(client.source.reading.broken for client in clients.values()):
                return None
            clips = (clip.text for sub in subs for state in sub.states.values() for clip in state.clip_names())
            return _unless_hidden(clips, to_subs)
        case Kind.SKILL:
            skills: list[Registry[Any]] = [each.skills for each in pack.professions.values()]
            skills += [forms.skills] if forms else []
            return _unless_hidden((name for each in skills for name in each), [pack.professions, *skills])
        case Kind.TARGET:
            names = [target.name for target in scenario.targets]
            return None if "" in names else [*names, _PLAYER]
    registry = _registries(pack).get(kind)
    return None if registry is None else _unless_hidden(registry, [registry])


def _registries(pack: Pack) -> dict[Kind, Registry[Any]]:
    found: dict[Kind, Registry[Any]] = {Kind.CONTROLLER: pack.controllers, Kind.KEY: pack.keybinding.keys}
    if forms := pack.forms:
        found |= {
            Kind.FORM: forms.forms,
            Kind.WEAPON: forms.weapons,
            Kind.CHARM: forms.charms,
            Kind.ABILITY: forms.abilities,
        }
    return found


def _unless_hidden(names: Iterable[str], registries: Sequence[Registry[Any]]) -> list[str] | None:
    return list(dict.fromkeys(names)) if all(each.hides_nothing for each in registries) else None
