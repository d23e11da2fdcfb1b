"""The names in a controller's file."""

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.pack.schema.section import Section
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.collect.scripts import add_server_script
from chronos_cli.semantics.names.occurrence import PACK, Role, Scope, Within


def controller_names(controller: Controller) -> FileNames:
    """It reads nothing that the controller inherits."""
    top, setting = controller.source, controller.setting
    names, own = FileNames(top.node.text), Scope(Within.CONTROLLER, controller.id)
    names.holder = controller
    names.add_own_id(Kind.CONTROLLER, controller.id)
    names.add_value(Kind.CLIENT, Role.REFERENCE, PACK, setting, "client_controller_id")
    names.add_value(Kind.CHAIN, Role.REFERENCE, own, setting, "default_combo_chain")
    if controller.extends:
        names.add_value(Kind.CONTROLLER, Role.REFERENCE, PACK, setting, "extends")
    for script in controller.action_scripts():
        add_server_script(names, script, own)
    states, family = top.section("state"), Scope(Within.FAMILY, controller.id)
    subs = Scope(Within.CLIENT_OF, controller.id)
    for state in controller.own_states.values():
        names.holder = state
        names.add_key(Kind.STATE, Role.DEFINITION, own, states, "state", state.id)
        _add_state(names, state, family, subs)
    named_chains = top.section("combo_chains")
    for chain in controller.chains.values():
        if chain.id in named_chains.node and named_chains.node[chain.id] is chain.source.node:
            names.holder = chain
            names.add_key(Kind.CHAIN, Role.DEFINITION, own, named_chains, "combo_chains", chain.id)
        for root in chain.roots.values():
            _add_node(names, root, chain.source, own)
    return names


def _add_state(names: FileNames, state: State, family: Scope, subs: Scope) -> None:
    source = state.source
    names.add_value(Kind.SUB_CONTROLLER, Role.REFERENCE, subs, source, "controller")
    played = Scope(subs.within, subs.owner, state.sub_controller)
    names.add_value(Kind.CLIENT_STATE, Role.REFERENCE, played, source, state.client_state_key)
    if state.group:
        names.add_value(Kind.GROUP, Role.DEFINITION, family, source, "group")
    for name in source.section("conditions").names("blocked_group") if state.blocked_groups else ():
        names.add_name(Kind.GROUP, Role.REFERENCE, family, "blocked_group", name)
    if "cooldown" in source.node:
        role = Role.DEFINITION if state.cooldown else Role.MENTION
        names.add_value(Kind.COOLDOWN, role, family, source.section("cooldown"), "group")
    for script in state.scripts():
        add_server_script(names, script, family)


def _add_node(names: FileNames, node: Node, siblings: Section, own: Scope) -> None:
    names.holder = node
    names.add_key(Kind.STATE, Role.REFERENCE, own, siblings, "derive" if node.parent else "combo", node.state)
    if "goto" in node.source.node:
        # It points at a node, and it is that node which uses the state.
        names.add_value(Kind.STATE, Role.MENTION, own, node.source, "goto")
    for each, written in zip(node.trigger.inputs, node.trigger.sources, strict=True):
        if each.type.startswith("KEY_"):
            names.add_value(Kind.KEY, Role.REFERENCE, PACK, written, "value")
    if node.derive:
        children = node.source.section("derive")
        for child in node.derive:
            _add_node(names, child, children, own)
