"""The names in a client's file."""

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.client import ANY_STATE, Client, ClientState, SubController
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.collect.scripts import add_client_script, add_transition_test
from chronos_cli.semantics.names.occurrence import Role, Scope, Within
from chronos_cli.semantics.rigs import named_numbers, named_points


def client_names(client: Client) -> FileNames:
    names, whole = FileNames(client.source.node.text), Scope(Within.CLIENT, client.id)
    names.add_own_id(Kind.CLIENT, client.id)
    for sub in client.subs.values():
        names.holder = sub
        names.add_key(Kind.SUB_CONTROLLER, Role.DEFINITION, whole, client.source, "", sub.name)
        _add_sub(names, sub, whole)
        names.holder = sub
        for point in named_points(sub):
            if client.has_vector(point.text):
                names.add_name(Kind.PARAMETER, Role.REFERENCE, whole, "target", point)
    return names


def _add_sub(names: FileNames, sub: SubController, whole: Scope) -> None:
    inside = whole._replace(inner=sub.name)
    names.add_value(Kind.CLIENT_STATE, Role.REFERENCE, inside, sub.source, "initial_state")
    for name in sub.parameters:
        names.add_key(Kind.PARAMETER, Role.DEFINITION, whole, sub.source.section("parameters"), "parameters", name)
    for number in named_numbers(sub):
        names.add_name(Kind.PARAMETER, Role.REFERENCE, whole, "parameter", number)
    for entry in sub.rig:
        for state_name in entry.states or ():
            names.add_name(Kind.CLIENT_STATE, Role.REFERENCE, inside, "rig", state_name)
    for repeated in sub.repeated:
        names.add_name(Kind.CLIENT_STATE, Role.DEFINITION, inside, "states", repeated)
    for group in sub.groups.values():
        names.holder = group
        names.add_name(Kind.CLIENT_STATE, Role.DEFINITION, inside, "states", Name(group.name, group.source.span))
        names.add_value(Kind.CLIENT_STATE, Role.REFERENCE, inside, group.source, "initial_state")
    ungrouped = sub.source.section("states")
    for state in sub.states.values():
        names.holder = state
        siblings = sub.groups[state.groups[-1]].source.section("states") if state.groups else ungrouped
        names.add_key(Kind.CLIENT_STATE, Role.DEFINITION, inside, siblings, "states", state.name)
        _add_state(names, state, inside, whole)
    for transition in sub.transitions:
        names.holder = transition
        if transition.origin != ANY_STATE:
            names.add_value(Kind.CLIENT_STATE, Role.REFERENCE, inside, transition.source, "from")
        names.add_value(Kind.CLIENT_STATE, Role.REFERENCE, inside, transition.source, "to")
        if transition.when:
            add_transition_test(names, transition.when, whole)


def _add_state(names: FileNames, state: ClientState, inside: Scope, whole: Scope) -> None:
    for key, clips in (("in", state.in_clips), ("to", state.to_clips)):
        for other in clips:
            if other != ANY_STATE:
                names.add_key(Kind.CLIENT_STATE, Role.REFERENCE, inside, state.source.section(key), key, other)
    for script in (state.on_start, state.on_end):
        if script:
            add_client_script(names, script, whole)
    for curve in state.curves:
        names.add_name(Kind.PARAMETER, Role.REFERENCE, whole, "curves", curve.parameter)
    for mixer in state.mixer.with_nested() if state.mixer else ():
        for name in mixer.parameters:
            names.add_name(Kind.PARAMETER, Role.REFERENCE, whole, "parameter", name)
        for child in mixer.children:
            if isinstance(child.weight, Name):
                names.add_name(Kind.PARAMETER, Role.REFERENCE, whole, "weight", child.weight)
