"""Controllers and their heirs (those that extend them). A state is checked once, in its own file, for all of them."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State


class Family(NamedTuple):
    """With `lost_heir`, a file that cannot be read, or whose `extends` is misspelt, seems to extend `head` too."""

    head: Controller
    heirs: list[Controller]
    lost_heir: bool

    @property
    def members(self) -> list[Controller]:
        return [self.head, *self.heirs]

    @property
    def whole(self) -> bool:
        """Whether every state of every member is known."""
        return not self.lost_heir and all(member.states.whole for member in self.members)


def families(pack: Pack) -> Iterator[Family]:
    """One for each controller."""
    heirs: dict[str, list[Controller]] = {}
    for controller in pack.controllers.values():
        for ancestor in controller.ancestors:
            heirs.setdefault(ancestor, []).append(controller)
    lost = _with_lost_heirs(pack)
    for controller in pack.controllers.values():
        yield Family(controller, heirs.get(controller.id, []), controller.id in lost)


def own_states(pack: Pack) -> Iterator[State]:
    for controller in pack.controllers.values():
        yield from controller.own_states.values()


def _with_lost_heirs(pack: Pack) -> set[str]:
    controllers = pack.controllers
    misspelt = {heir.extends for heir in controllers.values() if heir.extends and controllers.lacks(heir.extends)}
    meant = [suggest(name, controllers) for name in misspelt]
    for unreadable in controllers.unreadable:
        text = pack.documents[f"controllers/{unreadable}.yml"].text.content
        meant += [_first_value(rest) for rest in text.split("extends:")[1:]]
    parents = [controllers[name] for name in meant if name is not None and name in controllers]
    return {name for parent in parents for name in (parent.id, *parent.ancestors)}


def _first_value(text: str) -> str:
    for ending in "\n,}#":
        text = text.partition(ending)[0]
    return text.strip().strip("'\"")
