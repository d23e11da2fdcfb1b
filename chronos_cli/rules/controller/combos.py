"""Chains, and the inputs and links of their nodes."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import LEGACY_CHAIN, Controller
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.follow_on import in_doubt, unread_text
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Scope, Within


@semantic_rule("unknown-chain", Severity.ERROR, msg("the whole reload fails"))
def unknown_chain(meaning: Meaning) -> Iterator[Finding]:
    """A controller has combo chains, but not its default one.

    The player's inputs start at the roots of the default chain. That is `legacy`, the chain under `combo`, unless
    `default_combo_chain` names one under `combo_chains`.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo_chains:
          ground:
            slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, default_combo_chain: ground}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo_chains:
          ground:
            slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    """
    key = "default_combo_chain"
    for controller in meaning.pack.controllers.values():
        chains, name, setting = controller.chains, controller.default_chain, controller.setting
        # The default is not written, so it has no occurrence.
        missing = meaning.names.lacks(Kind.CHAIN, Scope(Within.CONTROLLER, controller.id), name)
        if not chains or not missing or in_doubt(controller.source, "setting", key):
            continue
        if in_doubt(controller.source, "combo" if name == LEGACY_CHAIN else "combo_chains"):
            continue
        mend = msg('set "default_combo_chain" to one of: {chains}', chains=list(chains))
        if setting.has(key):
            message = msg('this controller has no chain "{chain}"', chain=name)
            suggestion = LEGACY_CHAIN if name == "combo" and LEGACY_CHAIN in chains else suggest(name, chains)
            yield Finding(setting.value_span(key), message, mend, suggestion)
        else:
            yield Finding(setting.span, msg('there is no "combo", and no other chain is named as the default'), mend)


@rule("chain-conflict", Severity.ERROR, msg("the whole reload fails"))
def chain_conflict(pack: Pack) -> Iterator[Finding]:
    """A chain is named `legacy`, which is already the name of the chain under `combo`.

    The server cannot tell which of the two you mean.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
        combo_chains:
          legacy: {thrust: {input: {type: MOUSE_CLICK, value: RIGHT}}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
          thrust: {input: {type: MOUSE_CLICK, value: RIGHT}}
    """
    for controller in pack.controllers.values():
        chains = controller.source.section("combo_chains")
        if controller.source.has("combo") and chains.has(LEGACY_CHAIN):
            message = msg('there are two chains named "legacy": this one, and the one under "combo"')
            yield Finding(chains.key_span(LEGACY_CHAIN), message, msg('rename this one, or move its roots to "combo"'))


@rule("bad-goto", Severity.ERROR, msg("the combo stops here instead of going on"))
def bad_goto(pack: Pack) -> Iterator[Finding]:
    """`goto` does not name a derived node that is written earlier in the same tree.

    It cannot look ahead or into another tree. For the tree's root there is `back: true`; only earlier releases of
    the plugin let `goto` name it.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: MOUSE_CLICK, value: RIGHT}, goto: slash}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: MOUSE_CLICK, value: RIGHT}, back: true}
    """
    for controller in pack.controllers.values():
        for node in controller.nodes():
            if "goto" in node.source.node and not (node.derive or node.goto or in_doubt(node.source, "derive")):
                yield from _lost_goto(controller, node)


@rule("ignored-goto", Severity.WARNING, msg('only the nodes under "derive" can follow this one'))
def ignored_goto(pack: Pack) -> Iterator[Finding]:
    """`goto` or `back` is in a node that has `derive`, where it does nothing.

    They say where the combo goes on from a node that has no children of its own.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust:
                input: {type: MOUSE_CLICK, value: RIGHT}
                back: true
                derive:
                  slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: MOUSE_CLICK, value: RIGHT}, back: true}
    """
    for controller in pack.controllers.values():
        for node in controller.nodes():
            for key in ("goto", "back") if node.derive else ():
                if key in node.source.node and node.source.value(key):
                    message = msg('"{key}" is ignored, because this node has "derive"', key=key)
                    mend = msg('remove "{key}", and add the state that it leads to under "derive"', key=key)
                    yield Finding(node.source.key_span(key), message, mend)


@rule("ignored-force-window", Severity.INFO, msg("the node is forced at any moment of its parent"))
def ignored_force_window(pack: Pack) -> Iterator[Finding]:
    """`force_window` has a value other than `derive`.

    Any other value has no effect, so a FORCE node that should wait for its parent's derive window is entered as soon
    as its conditions hold.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: FORCE}, force_window: Derive}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
          thrust: {controller: main, state_name: act, duration: 600, windows: {derive: {start: 200, end: 600}}}
        combo:
          slash:
            input: {type: MOUSE_CLICK, value: LEFT}
            derive:
              thrust: {input: {type: FORCE}, force_window: derive}
    """
    for controller in pack.controllers.values():
        for node in controller.nodes():
            # "cancel" is reported as version-dependent.
            if "force_window" in node.source.node and node.trigger.is_force:
                value = node.source.text("force_window")
                if value not in ("", "derive", "cancel"):
                    message = msg('"force_window: {value}" has no effect', value=value)
                    mend = msg('write "derive", or remove the key')
                    yield Finding(node.source.value_span("force_window"), message, mend, suggest(value, ["derive"]))


def _lost_goto(controller: Controller, node: Node) -> Iterator[Finding]:
    name, span = node.source.text("goto"), node.source.value_span("goto")
    if not name:
        return
    tree = list(node.root.with_descendants())
    earlier = [other.state for other in tree[1 : tree.index(node) + 1]]
    if name == node.root.state:
        message = msg('"goto" cannot name "{state}", the root of this tree', state=name)
        yield Finding(span, message, msg('write "back: true" instead; only earlier releases let "goto" name a root'))
    elif any(other.state == name for other in tree):
        message = msg('"goto" can only look back, and "{state}" is written later', state=name)
        yield Finding(span, message, msg('move "{state}" above this node', state=name))
    else:
        suggestion = suggest(name, earlier)
        node_is_misspelt = name in controller.states and suggestion and controller.states.lacks(suggestion)
        if not node_is_misspelt and name not in unread_text(controller):
            message = msg('the tree of "{root}" has no derived node "{state}"', root=node.root.state, state=name)
            mend = msg('name a node written earlier in this tree, or add the state here under "derive"')
            yield Finding(span, message, mend, suggestion)


RULES = (unknown_chain, chain_conflict, bad_goto, ignored_goto, ignored_force_window)
