"""Reads a combo tree, and resolves its `goto` and `back`."""

from chronos_cli.pack.records.combo import AUTO, FORCE, Chain, Input, Node, Trigger
from chronos_cli.pack.schema.section import Section


def read_chain(chain_id: str, chain: Section) -> Chain:
    return Chain(chain_id, chain.registry(lambda state, root: _grow(_node(state, chain_id, None, root), {})), chain)


def _node(state: str, chain_id: str, parent: Node | None, written: Section) -> Node:
    return Node(state, chain_id, parent, _trigger(written.section("input")), written)


def _grow(node: Node, earlier: dict[str, Node]) -> Node:
    if node.parent:
        earlier[node.state] = node
    entries = node.source.section("derive").entries()
    node.children = node.derive = tuple(
        _grow(_node(state, node.chain, node, child), earlier) for state, child in entries
    )
    if not node.derive:
        node.goto = earlier.get(node.source.text("goto"))
        back = node.root if node.source.flag("back") else None
        node.children = tuple(child for child in (node.goto, back) if child)
    return node


def _trigger(written: Section) -> Trigger:
    joined = "mode" in written.node or "inputs" in written.node
    sources = written.sections("inputs") if joined else [written]
    listed = len(written.value("inputs") or ()) if joined else 1
    sound = len(sources) == listed and all(part.has("type") and not part.is_broken("value") for part in sources)
    if not sound or not sources or (joined and not written.has("mode")):
        return Trigger("OR", (), 0, ())
    return Trigger(
        written.text("mode") or "OR", tuple(map(_input, sources)), written.integer("time_window"), tuple(sources)
    )


def _input(written: Section) -> Input:
    kind = written.text("type")
    return Input(kind, "" if kind in (AUTO, FORCE) else written.text("value"))
