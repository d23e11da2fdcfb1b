"""Gives each controller the states of those that it `extends`."""

from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.reuse import Reuse


def link_controllers(parsed: Registry[Controller], reuse: Reuse) -> Registry[Controller]:
    """A controller stays the same object while its own file and those of its ancestors do."""
    linked: Registry[Controller] = Registry(parsed.complete)
    linked.unreadable, linked.empty = parsed.unreadable, parsed.empty
    for name, controller in parsed.items():
        if controller.extends or controller.setting.is_broken("extends"):
            linked[name] = reuse.call(name, _with_inherited, *_line(controller, parsed))
        else:
            linked[name] = controller
    return linked


def _line(heir: Controller, controllers: Registry[Controller]) -> list[Controller]:
    """The heir, then its ancestors, ending before one would repeat."""
    line = {heir.id: heir}
    eldest = heir
    while eldest.extends in controllers and eldest.extends not in line:
        eldest = controllers[eldest.extends]
        line[eldest.id] = eldest
    return list(line.values())


def _with_inherited(*line: Controller) -> Controller:
    heir, eldest = line[0], line[-1]
    states: Registry[State] = Registry(complete=not eldest.extends and not eldest.setting.is_broken("extends"))
    for controller in reversed(line):
        states.update(controller.own_states)
        states.complete &= controller.own_states.complete
        states.unreadable |= controller.own_states.unreadable
    return heir._replace(ancestors=tuple(ancestor.id for ancestor in line[1:]), states=states)
