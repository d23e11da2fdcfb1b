"""What might be entered, judged from the files alone. Doubtful states are included, so any other is unreachable."""

from functools import cached_property

from chronos_cli.base.message import msg
from chronos_cli.explore.static.parts import Part, Parts
from chronos_cli.explore.static.skills import casts_of
from chronos_cli.explore.static.variables import Variables
from chronos_cli.game.binding import Entering
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.semantics.dead_links import Cause, DeadLinks
from chronos_cli.semantics.links import nodes_from_root
from chronos_cli.semantics.triggers import ON_END, closing_inputs


class EntryGraph:
    """`nodes` and `states` are those that might be entered."""

    def __init__(self, pack: Pack, controller: Controller) -> None:
        self.pack = pack
        self.controller = controller
        self.parts = Parts(controller)
        self.casts = list(casts_of(pack, controller))
        self.skill_slots = {slot.text for slot in pack.keybinding.skill_slots}
        self.nodes: dict[Node, None] = {}
        self.states: set[str] = set()
        forces = any(entry.way is Entering.FROM_ROOT for part in self.parts.all for entry in part.entries)
        self._links = DeadLinks(controller, self.skill_slots, forces)
        self._from_root = nodes_from_root(controller)
        self._never: dict[str, Cause] = {}
        self._dead_links: dict[Node, Cause] = {}
        # A dead state sets no variable, which may kill another.
        self._spread()
        while self._judge_conditions():
            self._spread()

    def running_parts(self) -> list[Part]:
        """A condition runs even if its state is never entered."""
        states = self.controller.states
        return [
            part
            for part in self.parts.all
            if part.owner is None or part.owner in self.states or part.script is states[part.owner].condition
        ]

    @cached_property
    def states_before(self) -> dict[str, list[str]]:
        """For each state: its parents, its FORCE siblings, and the last earlier sibling that takes each of its inputs.

        The siblings before that one are found from it in turn, so that a long list costs no more than its length.
        """
        before: dict[str, list[str]] = {}
        for parent in dict.fromkeys(node.parent for node in self.nodes):
            siblings = [node for node in (parent.derive if parent else self.controller.roots) if node in self.nodes]
            forced = [node.state for node in siblings if node.trigger.is_force]
            last: dict[Input, str] = {}
            for node in siblings:
                inputs = (*closing_inputs(node), *([ON_END] if node.trigger.is_auto else []))
                rivals = [last[each] for each in inputs if each in last]
                before.setdefault(node.state, []).extend([*([parent.state] if parent else []), *forced, *rivals])
                last |= dict.fromkeys(inputs, node.state)
        return before

    def why_dead(self, state: str) -> Cause:
        """For a state that is not among `states`."""
        if state in self._never:
            return self._never[state]
        nodes = [node for node in self.controller.nodes() if node.state == state]
        if cause := next((self._dead_links[node] for node in nodes if node in self._dead_links), None):
            return cause
        for node in nodes:
            if node.parent and node.parent.state in self.states:
                why = msg(
                    'it follows "{parent}" at a place in the combo that is never reached', parent=node.parent.state
                )
                return Cause(why, node.source.span)
            if node.parent:
                return Cause(
                    msg('it follows "{parent}", which is unreachable', parent=node.parent.state), node.source.span
                )
        for part in self.parts.all:
            if call := next((entry.call for entry in part.entries if entry.state == state and part.owner), None):
                return Cause(
                    msg('only a script of "{owner}" could enter it, but that never happens', owner=part.owner),
                    part.place(call),
                )
        if nodes:
            why = msg(
                'it starts chain "{chain}", which is not the default one, and no skill of a profession leads there',
                chain=nodes[0].chain,
            )
            return Cause(why, nodes[0].source.span)
        why = msg(
            "it is in no combo and no script enters it, so a player cannot reach it; only try_state or control can"
        )
        return Cause(why, self.controller.states[state].source.span)

    def _spread(self) -> None:
        self.nodes, self.states, self._dead_links = {}, set(), {}
        pending = [root for root in self.controller.roots if self._passes(root, self._links.dead_root(root))]
        pending += [cast.root for cast in self.casts if self._passes(cast.root, None)]
        while True:
            known = len(self.states)
            for node in pending:
                if node not in self.nodes:
                    self.nodes[node] = None
                    self.states.add(node.state)
                    pending += [
                        each for each in node.children if self._passes(each, self._links.dead_child(node, each))
                    ]
            pending = [node for node in self._follow_scripts() if node not in self.nodes]
            if not pending and known == len(self.states):
                return

    def _passes(self, node: Node, dead: Cause | None) -> bool:
        if dead:
            self._dead_links.setdefault(node, dead)
        return not dead and node.state in self.controller.states and node.state not in self._never

    def _follow_scripts(self) -> list[Node]:
        """Adds the states that scripts enter, and gives the nodes that they force."""
        forced = []
        for entry in [entry for part in self.running_parts() for entry in part.entries]:
            named = {state for state in self.controller.states if entry.state in (state, None)}
            if entry.way is Entering.FROM_ROOT:
                forced += [node for state, node in self._from_root.items() if state in named]
            else:
                self.states |= named - self._never.keys() if entry.way is Entering.TRY else named
        return forced

    def _judge_conditions(self) -> bool:
        """Whether another condition turned out never to hold."""
        init, known = self.controller.on_init, len(self._never)
        variables = Variables(self.parts.of(init), [part for part in self.running_parts() if part.script is not init])
        for state in self.controller.states.values():
            condition = state.condition
            if condition is None or state.id in self._never or state.id not in self.states:
                continue
            if condition.constant is not None and condition.constant <= 0:
                why = msg("its condition {condition} is always false", condition=condition.text.strip())
                self._never[state.id] = Cause(why, condition.span)
            elif condition.constant is None and (never := variables.why_never(condition)):
                self._never[state.id] = Cause(never, condition.span)
        return len(self._never) > known
