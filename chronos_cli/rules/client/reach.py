"""Client states that can never play."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import suggest
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import ANY_STATE, ClientState, SubController
from chronos_cli.rules.engine.rule import semantic_rule
from chronos_cli.semantics.client_use import possibly_meant
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning

# Most custom names are not misspelt reserved ones, so a likeness must be stronger than usual.
_NEARLY_RESERVED = 0.75


def _transitions_are_known(sub: SubController, pack: Pack) -> bool:
    if not pack.config.extended:
        return True
    if in_doubt(sub.source, "transitions") or len(sub.source.value("transitions") or ()) != len(sub.transitions):
        return False
    return not any(in_doubt(each.source, key) for each in sub.transitions for key in ("when", "exit_time"))


def _picks_by_name(sub: SubController, pack: Pack) -> bool:
    return not sub.follows_transitions and _transitions_are_known(sub, pack)


@semantic_rule("shadowed-state", Severity.ERROR, msg("the player never sees this state's clip"))
def shadowed_state(meaning: Meaning) -> Iterator[Finding]:
    """A reserved state comes after another one that always wins over it.

    The first reserved state whose condition is true plays. `idle` is always true, so it goes last; `run`
    goes before `walk`, `sneak_walk` before `sneak`, and each special case before the general one. A state that a
    controller drives can play from any place in the list, and is not reported.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            idle: {animation: stand}
            walk: {animation: walk}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            walk: {animation: walk}
            idle: {animation: stand}
    """
    pack, driving = meaning.pack, meaning.driving
    for client in pack.clients.values():
        for sub in client.subs.values():
            if _picks_by_name(sub, pack):
                for state, earlier in _shadowed(sub):
                    if not driving.is_named(client, sub.name, state.name):
                        yield Finding(
                            state.source.span,
                            msg(
                                '"{name}" can never play: "{earlier}" comes first, and always wins over it',
                                name=state.name,
                                earlier=earlier,
                            ),
                            msg('move "{name}" above "{earlier}"', name=state.name, earlier=earlier),
                        )


def _shadowed(sub: SubController) -> Iterator[tuple[ClientState, str]]:
    hidden_by: dict[str, str] = {}
    for name, state in sub.states.items():
        if name in hidden_by:
            yield state, hidden_by[name]
        if name in RESERVED:
            hidden_by = dict.fromkeys(RESERVED[name].shadows, name) | hidden_by


@semantic_rule("unused-client-state", Severity.WARNING, msg("the player never sees this state's clip"))
def unused_client_state(meaning: Meaning) -> Iterator[Finding]:
    """Nothing plays a custom client state.

    Only reserved names, such as `walk` and `sneak_walk`, trigger themselves. Any other state plays only as an
    `initial_state`, or when a controller's state names it. A client that nothing uses is not checked.

    Bad:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            sneak-walk: {animation: creep}
            idle: {animation: stand}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
    Good:
        --- client/hero.yml
        main:
          initial_state: idle
          states:
            sneak_walk: {animation: creep}
            idle: {animation: stand}
    """
    pack, driving = meaning.pack, meaning.driving
    for client in filter(driving.is_used, pack.clients.values()):
        driven = driving.driven(client)
        for sub in client.subs.values():
            if not _picks_by_name(sub, pack):
                continue
            starts = {*possibly_meant(sub, sub.initial_state), *(group.initial_state for group in sub.groups.values())}
            for name, state in sub.states.items():
                if name not in RESERVED and name not in starts and (sub.name, name) not in driven:
                    yield _unused(state, sub)


def _unused(state: ClientState, sub: SubController) -> Finding:
    message = msg('"{name}" is not a reserved name, and nothing plays it', name=state.name)
    reserved = suggest(state.name, [name for name in RESERVED if name not in sub.states])
    if reserved and SequenceMatcher(None, state.name.lower(), reserved).ratio() >= _NEARLY_RESERVED:
        mend = msg('rename it to "{name}", which triggers itself', name=reserved)
        return Finding(state.source.span, message, mend, reserved)
    return Finding(
        state.source.span, message, msg('name it in the "state_name" of a controller\'s state, or remove it')
    )


@semantic_rule("unreachable-client-state", Severity.WARNING, msg("the player never sees this state's clip"))
def unreachable_client_state(meaning: Meaning) -> Iterator[Finding]:
    """No chain of transitions leads to a state.

    A sub-controller with a `when` or an `exit_time` changes state only by such transitions, or when a controller drives
    it. Reserved names mean nothing there.

    Bad:
        --- chronos.toml
        dialect = "extended"
        --- client/hero.yml
        main:
          initial_state: ground
          states: {ground: {animation: stand}, air: {animation: fall}}
          transitions:
            - {from: air, to: ground, when: on_ground}
    Good:
        --- client/hero.yml
        main:
          initial_state: ground
          states: {ground: {animation: stand}, air: {animation: fall}}
          transitions:
            - {from: ground, to: air, when: "!on_ground"}
            - {from: air, to: ground, when: on_ground}
    """
    if not meaning.pack.config.extended:
        return
    pack, driving = meaning.pack, meaning.driving
    for client in pack.clients.values():
        driven = driving.driven(client)
        for sub in client.subs.values():
            if not sub.follows_transitions or not _transitions_are_known(sub, pack) or not sub.states.whole:
                continue
            reached = _reached(sub, [name for owner, name in driven if owner == sub.name])
            for name, state in sub.states.items():
                if name not in reached:
                    yield Finding(
                        state.source.span,
                        msg('no transition that can fire leads from the initial state to "{name}"', name=name),
                        msg('add a transition to it with "when" or "exit_time", or remove the state'),
                    )


def _reached(sub: SubController, driven: list[str]) -> set[str]:
    targets: dict[str, list[str]] = {}
    for transition in sub.transitions:
        constant = transition.when.constant if transition.when else None
        if transition.fires and (constant is None or constant):
            # A wrong `from` has its own diagnostic, and might have meant any state.
            origin = ANY_STATE if transition.origin is None or sub.lacks(transition.origin) else transition.origin
            targets.setdefault(origin, []).extend(possibly_meant(sub, transition.target))
    pending = [*possibly_meant(sub, sub.initial_state), *driven]
    reached: set[str] = set()
    while pending:
        name = pending.pop()
        reached.add(name)
        for origin in (ANY_STATE, name, *sub.states[name].groups):
            pending += targets.pop(origin, ())
    return reached


RULES = (shadowed_state, unused_client_state)
