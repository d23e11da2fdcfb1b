"""The names that each scope can see."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from chronos_cli.base.name_kind import Kind
from chronos_cli.game.facts import Facts
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.profession import ANY_CONTROLLER, Profession
from chronos_cli.pack.registry import Registry
from chronos_cli.semantics.family import Family
from chronos_cli.semantics.follow_on import in_doubt, unread_text
from chronos_cli.semantics.in_play import clients_in_play, controllers_in_play, controllers_of_fighter, plays_own_pack
from chronos_cli.semantics.names.files import PackNames
from chronos_cli.semantics.names.occurrence import FORMS, MYTHIC, PACK, Role, Scope, Within

_OF_THE_PACK = (Kind.CONTROLLER, Kind.CLIENT, Kind.PROFESSION, Kind.KEY)
_OF_A_CLIENT = (Kind.SUB_CONTROLLER, Kind.CLIENT_STATE, Kind.PARAMETER)


class Table(NamedTuple):
    """The names of one kind that `home` defines. `lacks` is true only of a name that is surely not among them.

    `heir` is the controller through which an inherited state comes to see the table.
    """

    home: Scope
    names: Mapping[str, object]
    lacks: Callable[[str], bool]
    heir: Controller | None = None


# Stands for whatever another mistake hides.
UNKNOWN = Table(PACK, {}, lambda _: False)
_FACTS = Table(PACK, dict.fromkeys(Facts._fields), lambda name: name not in Facts._fields)


class Tables:
    def __init__(self, pack: Pack, families: Mapping[str, Family], files: PackNames) -> None:
        self._pack = pack
        self._families = families
        self._files = files
        self._professions = {each.source.node.text.file: each for each in pack.all_professions}
        self._by_scope: dict[tuple[Kind, Scope], list[Table]] = {}
        self._by_controller: dict[tuple[Kind, str], Table] = {}

    def seen_from(self, kind: Kind, scope: Scope) -> list[Table]:
        """Never empty."""
        found = self._by_scope.get((kind, scope))
        if found is None:
            found = self._by_scope[kind, scope] = self._look_up(kind, scope) or [UNKNOWN]
        return found

    def _look_up(self, kind: Kind, scope: Scope) -> list[Table]:
        pack = self._pack
        match Within.MYTHIC if kind is Kind.MYTHIC_SKILL else scope.within:
            case Within.MYTHIC:
                return self._of_mythic(kind)
            case Within.PACK:
                registries = (pack.controllers, pack.clients, pack.professions, pack.keybinding.keys)
                return [_listed(PACK, registries[_OF_THE_PACK.index(kind)])]
            case Within.CONTROLLER:
                return [self._of_controller(kind, pack.controllers[scope.owner])]
            case Within.FAMILY:
                head, heirs, lost_heir = self._families[scope.owner]
                inherited = [self._of_controller(kind, heir)._replace(heir=heir) for heir in heirs]
                return [self._of_controller(kind, head), *inherited, *([UNKNOWN] if lost_heir else [])]
            case Within.CLIENT:
                facts = [_FACTS] if kind is Kind.PARAMETER else []
                return [self._of_client(kind, pack.clients[scope.owner], scope.inner), *facts]
            case Within.CLIENT_OF:
                head, heirs, _ = self._families[scope.owner]
                others = [heir for heir in heirs if heir.client_id != head.client_id]
                inherited = [self._of_client(kind, pack.client_of(it), scope.inner)._replace(heir=it) for it in others]
                return [self._of_client(kind, pack.client_of(head), scope.inner), *inherited]
            case Within.PROFESSION:
                return self._of_profession(kind, self._professions[scope.owner], scope.inner)
            case Within.FORMS:
                return self._of_forms(kind)
            case Within.SCENARIO:
                return self._of_scenario(kind, scope)

    def _of_controller(self, kind: Kind, controller: Controller) -> Table:
        if (kind, controller.id) not in self._by_controller:
            self._by_controller[kind, controller.id] = self._controller_table(kind, controller)
        return self._by_controller[kind, controller.id]

    def _controller_table(self, kind: Kind, controller: Controller) -> Table:
        home, states = Scope(Within.CONTROLLER, controller.id), controller.states
        if kind in (Kind.STATE, Kind.CHAIN):
            return _listed(home, states if kind is Kind.STATE else controller.chains)
        running = self._files.running_under(controller, kind)
        names = {each.name: None for each in running if each.role is Role.DEFINITION or kind is Kind.COOLDOWN}
        if kind is Kind.VARIABLE:
            unread = cache(lambda: unread_text(controller))
            return Table(home, names, lambda name: name not in names and states.complete and name not in unread())
        whole = cache(lambda: states.whole and not any(in_doubt(state.source, "group") for state in states.values()))
        if kind is Kind.GROUP and not all(state.group for state in states.values()):
            # A state with no group is in the one with the empty name.
            names[""] = None
        return Table(home, names, lambda name: name not in names and whole())

    def _of_client(self, kind: Kind, client: Client | None, sub_name: str | None) -> Table:
        if client is None:
            return UNKNOWN
        home = Scope(Within.CLIENT, client.id)
        if kind is Kind.SUB_CONTROLLER:
            return _listed(home, client.subs)
        if kind is Kind.PARAMETER:
            return Table(home, client.parameters, lambda name: lacks_parameter(client, name))
        if kind is Kind.VARIABLE:
            # Other scripts of the game's client may set more.
            uses = self._files.clients[client.id].by_kind[kind]
            return Table(home, {each.name: None for each in uses if each.role is Role.DEFINITION}, UNKNOWN.lacks)
        sub = None if sub_name is None else client.subs.get(sub_name)
        return Table(home._replace(inner=sub_name), {**sub.states, **sub.groups}, sub.lacks) if sub else UNKNOWN

    def _of_profession(self, kind: Kind, profession: Profession, route: str | None) -> list[Table]:
        if route is None:
            return [_listed(Scope(Within.PROFESSION, profession.source.node.text.file), profession.skills)]
        return self._of_each(kind, profession.allowed if route == ANY_CONTROLLER else [route])

    def _of_each(self, kind: Kind, controller_ids: Iterable[str]) -> list[Table]:
        controllers = map(self._pack.controllers.get, controller_ids)
        return [self._of_controller(kind, each) if each else UNKNOWN for each in controllers]

    def _of_mythic(self, kind: Kind) -> list[Table]:
        mythic, controllers = self._pack.mythic, self._pack.controllers
        if kind is not Kind.MYTHIC_SKILL:
            return [*self._of_each(kind, controllers), Table(PACK, {}, lambda _: controllers.hides_nothing)]
        if mythic is None:
            return []
        return [Table(MYTHIC, mythic.skills, lambda name: name not in mythic.skills and mythic.whole)]

    def _of_forms(self, kind: Kind) -> list[Table]:
        forms = self._pack.forms
        if forms is None:
            return []
        if kind in _OF_A_CLIENT:
            client = None if forms.client_id is None else self._pack.clients.get(forms.client_id)
            return [self._of_client(kind, client, forms.sub_controller)]
        registries: dict[Kind, Registry[Any]] = {
            Kind.FORM: forms.forms,
            Kind.WEAPON: forms.weapons,
            Kind.SKILL: forms.skills,
            Kind.CHARM: forms.charms,
            Kind.ABILITY: forms.abilities,
        }
        return [_listed(FORMS, registries[kind])]

    def _of_scenario(self, kind: Kind, scope: Scope) -> list[Table]:
        pack = self._pack
        scenario = next(each for each in pack.scenarios if each.file == scope.owner)
        if not plays_own_pack(scenario):
            return []
        if kind is Kind.CONTROLLER and scope.inner is not None:
            profession = pack.professions.get(scenario.profession.text) if scenario.profession else None
            routes = profession and profession.router.by_main_hand and profession.router.main_hand_path == scope.inner
            return [*self.seen_from(kind, PACK), UNKNOWN] if routes else []
        if kind in _OF_THE_PACK:
            return self.seen_from(kind, PACK)
        uses = self._files.scenarios[scope.owner].by_kind[Kind.CONTROLLER]
        chosen = [each.name for each in uses if each.role is Role.REFERENCE]
        if kind in (Kind.STATE, Kind.VARIABLE):
            fighters = controllers_of_fighter(scenario, pack, scope.inner)
            return [self._of_controller(kind, each) for each in fighters or ()]
        if kind is Kind.SKILL:
            return [*self._of_forms(kind), *self._skills_in_play(scope)]
        if kind in (Kind.COOLDOWN, Kind.GROUP):
            return [self._of_controller(kind, each) for each in controllers_in_play(scenario, pack, chosen) or ()]
        if kind not in _OF_A_CLIENT:
            return self._of_forms(kind)
        clients = clients_in_play(scenario, pack, chosen) or ()
        if kind is Kind.CLIENT_STATE and scope.inner is None:
            return [self._of_client(kind, client, sub) for client in clients for sub in client.subs]
        return [self._of_client(kind, client, scope.inner) for client in clients]

    def _skills_in_play(self, script: Scope) -> list[Table]:
        """A player whose profession the script does not name casts the skills of the default one."""
        pack, uses = self._pack, self._files.scenarios[script.owner].by_kind[Kind.PROFESSION]
        named = [each.name for each in uses if each.role is Role.REFERENCE]
        if not any(each.key == "profession" for each in uses):
            named.append(pack.setting.default_profession or "")
        professions = filter(None, map(pack.professions.get, dict.fromkeys(named)))
        return [table for each in professions for table in self._of_profession(Kind.SKILL, each, None)]


def lacks_parameter(client: Client, name: str) -> bool:
    return client.subs.whole and all(sub.parameters.lacks(name) for sub in client.subs.values())


def _listed(home: Scope, registry: Registry[Any]) -> Table:
    return Table(home, registry, registry.lacks)
