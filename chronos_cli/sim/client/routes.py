"""A sub-controller's transitions, sorted by the state that they leave."""

from typing import NamedTuple

from chronos_cli.aria.usage import usage
from chronos_cli.pack.records.client import ANY_STATE, ClientState, SubController, Transition


class Exit(NamedTuple):
    """`reads` are the bare names in the transition's `when`."""

    transition: Transition
    target: ClientState
    reads: tuple[str, ...]


class Exits(NamedTuple):
    """The routes out of one state. Those that are not `firing` only dress a change that happens anyway."""

    firing: tuple[Exit, ...]
    dressing: tuple[Exit, ...]
    last_exit_time: float | None


class Routes(dict[str, Exits]):
    """State name → its exits, worked out when the state is first left or asked about."""

    def __init__(self, sub: SubController) -> None:
        self._sub = sub
        self._routes = [
            Exit(transition, target, _reads(transition))
            for transition in sub.transitions
            if (target := sub.leaf(transition.target))
        ]

    def __missing__(self, name: str) -> Exits:
        routes = [route for route in self._routes if _leaves(route, self._sub.states[name])]
        exit_times = [route.transition.exit_time for route in routes if route.transition.exit_time is not None]
        self[name] = Exits(
            tuple(route for route in routes if route.transition.fires),
            tuple(route for route in routes if not route.transition.fires),
            max(exit_times, default=None),
        )
        return self[name]


def _leaves(route: Exit, state: ClientState) -> bool:
    origin = route.transition.origin
    return route.target is not state if origin == ANY_STATE else origin == state.name or origin in state.groups


def _reads(transition: Transition) -> tuple[str, ...]:
    if transition.when is None or transition.when.program is None:
        return ()
    return tuple(dict.fromkeys(read.name for read in usage(transition.when.program).reads if read.namespace is None))
