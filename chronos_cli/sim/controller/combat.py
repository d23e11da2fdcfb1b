"""One player under one controller: entering, advancing and leaving its states."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Annotated, Any, NamedTuple

from chronos_cli.aria.values import Value, freeze, from_json, to_json, to_number, truthy
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import Buffered, Cause, Dropped, Executed, Refused, Struck
from chronos_cli.game.placeholders import Standing
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import Execute, State
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.scripts import Reads
from chronos_cli.sim.actor.server import Blow, Impact
from chronos_cli.sim.controller import why_not
from chronos_cli.sim.controller.branches import Branches
from chronos_cli.sim.controller.history import History, Remembered, remember
from chronos_cli.sim.runner import Action, Run, Runner
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Cosmetic, KeyedAs, Shared

FORCE_DEPTH = 16
_MOST_HEARD = 33
_MOST_MISSES = 256
# Scripts may enter states whose scripts enter states.
STATE_CALLS_PER_TICK = 32


def _cast(move: "Move", _: int) -> Hashable:
    return tuple([str(value) for name, value in move.skill.items() if name != "chronos_action_instance_id"])


Obstacle = Callable[[], Refused]


class Move(NamedTuple):
    """`node` is None for a state that no combo entered. `skill` has the bare names of the cast that it belongs to."""

    state: Shared[State]
    node: Shared[Node | None] = None
    skill: Annotated[Mapping[str, Value], KeyedAs(_cast)] = {}


def _fresh_inputs(combat: "Combat", now: int) -> Hashable:
    return tuple(
        [(now - at, made) for at, made in combat.history if now - at <= combat.controller.input_buffer.lifetime]
    )


def cooldowns_left(owner: Any, now: int) -> Hashable:
    return frozenset([(group, at - now) for group, at in owner.ready_at.items() if at > now])


@stateful
class Combat:
    controller: Shared[Controller]
    actor: Borrowed[Actor]
    runner: Borrowed[Runner[Move]]
    history: Annotated[History, KeyedAs(_fresh_inputs)]
    # The last inputs, however old, to tell by how much a chord was missed.
    heard: Cosmetic[deque[Remembered]]
    # Every input that has come, here or in a copy.
    ever_heard: Cache[set[Input]]
    ready_at: Annotated[dict[str, float], KeyedAs(cooldowns_left)]
    pre_input: Shared[Node | None]
    charged: int
    was_invincible: bool
    state_calls: int
    # Before this time on the clock, the running state only runs on.
    _idle_until: Cache[float]
    branches: Cache[Branches]
    misses: Cache[dict[Hashable, Refused]]

    def __init__(self, controller: Controller, actor: Actor, runner: Runner[Move]) -> None:
        self.controller = controller
        self.runner = runner
        self.actor = actor
        self.history, self.heard = (), deque(maxlen=_MOST_HEARD)
        self.ever_heard, self.ready_at = set(), {}
        self.pre_input = None
        self.charged = 0
        self.was_invincible = False
        self.state_calls = self._idle_until = 0
        self.branches, self.misses = Branches(controller), {}

    @property
    def move(self) -> Move | None:
        return self.runner.action.origin if self.runner.action else None

    def running_state(self) -> str | None:
        return self.runner.action.name if self.runner.action else None

    def charge_time(self) -> float:
        action = self.runner.action
        return self.runner.elapsed if action and action.origin.state.charge else self.charged

    def standing(self) -> Standing:
        now, group = self.actor.world.now, self.move.state.group if self.move else None
        cooldowns = {name: at - now for name, at in self.ready_at.items() if at > now}
        return Standing(
            self.controller.id, self.running_state(), group, self.runner.open_windows(), self.charge_time(), cooldowns
        )

    def hear(self, arriving: Input) -> None:
        newest = self.actor.world.now, arriving
        self.history = remember(self.history, newest, self.controller.input_buffer)
        self.heard.append(newest)
        self.ever_heard.add(arriving)

    def refusal_of(self, state_id: str) -> Refused | None:
        """Why the state may not be entered now, if so."""
        obstacle = self.obstacle_to(state_id)
        return obstacle() if obstacle else None

    def obstacle_to(self, state_id: str) -> Obstacle | None:
        """Judges now, and leaves the slow wording until it is wanted."""
        state, running = self.controller.states.get(state_id), self.move
        if state is None:
            return partial(self._no_such_state, state_id)
        if running and running.state.group in state.blocked_groups:
            return partial(why_not.blocked, state, running.state)
        if state.cooldown and (left := self.ready_at.get(state.cooldown.group, 0) - self.actor.world.now) > 0:
            return partial(why_not.cooling, state, state.cooldown.group, left)
        reads: Reads = []
        if state.condition and not truthy(self.actor.scripts.run_server(state.condition, reads=reads)[1]):
            return partial(self._condition_false, state, state.condition, reads)
        return None

    def keep_miss(self, key: Hashable, miss: Refused) -> Refused:
        """Whoever mashes a button misses in the same way again and again, and wording a miss is slow."""
        if len(self.misses) == _MOST_MISSES:
            self.misses.clear()
        self.misses[key] = miss
        return miss

    def _condition_false(self, state: State, condition: Script, reads: Reads) -> Refused:
        key = state.id, *[(source, freeze(value)) for source, value in reads]
        return self.misses.get(key) or self.keep_miss(key, why_not.condition_false(state, condition, reads))

    def enter_node(self, node: Node, cause: Cause, skill: Mapping[str, Value] = {}) -> None:
        self._enter(Move(self.controller.states[node.state], node, skill), cause)
        self._follow_forced()

    def try_enter(self, state: str, cause: Cause) -> None:
        if not self._may_call():
            return
        if refused := self.refusal_of(state):
            self.actor.events.append(refused)
        else:
            self._enter(Move(self.controller.states[state]), cause)

    def control(self, state: str, duration: float, cause: Cause) -> None:
        if not self._may_call():
            return
        if state not in self.controller.states:
            self.actor.events.append(self._no_such_state(state))
        elif self.move and self.runner.is_open("super_armor"):
            why = msg('the super armour of "{state}" is open', state=self.move.state.id)
            span = self.move.state.source.section("windows").key_span("super_armor")
            self.actor.events.append(Refused("super_armor", why, span, state))
        else:
            self._enter(Move(self.controller.states[state]), cause, duration, starts_cooldown=False)

    def force_from_root(self, state: str) -> None:
        if not self._may_call():
            return
        roots = self.controller.roots
        nodes = [*roots, *(node for root in roots for node in root.with_descendants())]
        node = next((node for node in nodes if node.state == state and state in self.controller.states), None)
        if node is None:
            self.leave("script")
        else:
            self._enter(Move(self.controller.states[state], node), "script", starts_cooldown=False)
            self._follow_forced()

    def leave(self, cause: Cause) -> None:
        self.charged = int(self.charge_time())
        self.was_invincible = False
        if self.pre_input:
            self._drop_pre_input(cause)
        self.runner.stop(cause)

    def buffer(self, child: Node) -> None:
        if child is not self.pre_input:
            self._drop_pre_input("replaced")
        self.pre_input, self._idle_until = child, 0
        self.actor.events.append(Buffered(child.state))

    def defend(self, blow: Blow) -> Impact | None:
        return Impact(Struck(rounded(blow.amount), dodged=True)) if self.move and self.was_invincible else None

    def after_blow(self, impact: Impact) -> None:
        actor = self.actor
        if self.move and impact.event.dodged:
            actor.tag_until = max(actor.tag_until, actor.world.now + self.move.state.invincible_tag_duration)
        elif self.controller.on_damage:
            actor.scripts.run_server(self.controller.on_damage)

    def advance(self) -> None:
        if self.actor.world.now >= self._idle_until and (action := self.runner.action):
            self._advance(action)
        self.state_calls = 0

    def _advance(self, action: Action[Move]) -> None:
        """The five steps of a running state, stopping when it is left."""
        runner, move = self.runner, action.origin
        time, state = runner.state_time, move.state
        dodges = "invincible" in state.windows
        forces = move.node and self.branches[move.node].forced
        self.was_invincible = dodges and runner.is_open("invincible")
        if runner.may_be_due_at(time):
            self._execute(move)
        if runner.action is action and forces:
            self._follow_forced()
        if runner.action is action and self.pre_input and time >= state.buffer_at:
            waiting, self.pre_input = self.pre_input, None
            self._land(waiting, move)
        if runner.action is action and 0 < state.move_cancel <= time and self.actor.is_moving:
            self._move_cancel(state, action.speed)
        if runner.action is action and time >= action.duration:
            self._end(move, "end")
        if runner.action is action and not (dodges or forces):
            mark = state.buffer_at if self.pre_input else action.duration
            self._idle_until = runner.idle_until(action, state.move_cancel if 0 < state.move_cancel < mark else mark)

    def _execute(self, move: Move) -> None:
        entry = self.runner.entries
        for run in self.runner.due():
            step = move.state.executes[run.cue]
            self.actor.events.append(Executed(step.name, move.state.id, subject=step))
            if step.handler:
                self._call_handler(step.handler, step, run, move)
            if self.runner.action is None or self.runner.entries != entry:
                return
            if self._call(step, run, move) or self.runner.entries != entry or self.runner.action is None:
                continue
            if step.on_error == "CANCEL_LOOP":
                self.runner.cancel_cue(run.cue)
            elif step.on_error == "END_STATE":
                self._end(move, "error")

    def _call_handler(self, handler: str, step: Execute, run: Run, move: Move) -> None:
        args = step.source.value("args")
        self.actor.record_call(handler, [to_json(from_json(args))] if args else [], None)
        given = self.actor.settings.handlers.get(handler)
        if given is None:
            self.actor.not_modelled(handler)
        elif given.answer == "CANCEL_THIS_LOOP":
            self.runner.cancel_cue(run.cue)
        elif given.answer == "END_STATE":
            self._end(move, "handler")
        elif given.answer == "END_ACTION":
            self.leave("handler")

    def _call(self, step: Execute, run: Run, move: Move) -> bool:
        if step.expression is None:
            return True
        names: dict[str, Value] = {
            "chronos_execution_id": step.name,
            "chronos_execution_index": float(run.calls_before),
            "chronos_execution_planned": float(step.runs),
            "chronos_execution_elapsed": float(self.runner.elapsed),
            "chronos_execution_last": float(run.last),
            "chronos_state_instance_id": f"state-{self.runner.entries}",
            **move.skill,
        }
        return self.actor.scripts.run_server(step.expression, names)[0]

    def _follow_forced(self) -> None:
        for _ in range(FORCE_DEPTH):
            move = self.move
            if not (move and move.node and (forced := self.branches[move.node].forced)):
                return
            if (child := next(filter(self._may_force, forced), None)) is None:
                return
            self._enter(Move(self.controller.states[child.state], child, move.skill), "force")

    def _may_force(self, child: Node) -> bool:
        if child.force_in_derive and not self.runner.is_open("derive"):
            return False
        return self.obstacle_to(child.state) is None

    def _drop_pre_input(self, cause: Cause) -> None:
        if self.pre_input and self.move:
            span = self.move.state.source.key_span("buffer_at")
            self.actor.events.append(Dropped(self.pre_input.state, cause, span=span))
        self.pre_input = None

    def _land(self, waiting: Node, move: Move) -> bool:
        if refused := self.refusal_of(waiting.state):
            self.actor.events.append(refused)
            return False
        self.enter_node(waiting, "pre_input", move.skill)
        return True

    def _move_cancel(self, state: State, speed: float) -> None:
        began = round((self.actor.moving_since - self.runner.entered_at) * speed, 6)
        if not state.move_cancel_fresh_input or began >= state.move_cancel:
            self.leave("move_cancel")

    def _end(self, move: Move, cause: Cause) -> None:
        waiting, self.pre_input = self.pre_input, None
        self.leave(cause)
        if waiting and self._land(waiting, move):
            return
        for child in self.branches[move.node].automatic if move.node else ():
            if self.obstacle_to(child.state) is None:
                self.enter_node(child, "auto", move.skill)
                return

    def _enter(self, move: Move, cause: Cause, duration: float = 0, starts_cooldown: bool = True) -> None:
        state = move.state
        self.leave(cause)
        speed = self._number(state.speed, 1)
        if state.speed and speed <= 0:
            self.actor.fail(msg("the speed is {speed}, but must be above 0", speed=speed), state.speed.span)
            speed = 1
        if state.cooldown and starts_cooldown:
            self.ready_at[state.cooldown.group] = self.actor.world.now + self._number(state.cooldown.time, 0)
        duration = duration if duration > 0 else self._number(state.duration, 0)
        sub, shown = state.sub_controller or "", state.client_state or ""
        action = Action(state.id, move, sub, shown, duration, speed, state.windows, state.buffer_at, state.executes)
        # One of those scripts may have entered another state meanwhile.
        if self.runner.action:
            self.leave(cause)
        self._idle_until = 0
        self.runner.start(action, cause, move)

    def _number(self, script: Script | None, fallback: float) -> float:
        if script is None:
            return fallback
        finished, value = self.actor.scripts.run_server(script)
        number = to_number(value)
        if not -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
            self.actor.fail(
                msg("this script gave {value}, which cannot be used as a number", value=number), script.span
            )
            return fallback
        return number if finished else fallback

    def _may_call(self) -> bool:
        self.state_calls += 1
        if self.state_calls == STATE_CALLS_PER_TICK + 1:
            why = msg(
                "scripts asked for over {limit} states on one tick; the rest are dropped", limit=STATE_CALLS_PER_TICK
            )
            self.actor.fail(why, (self.move.state if self.move else self.controller).source.span)
        return self.state_calls <= STATE_CALLS_PER_TICK

    def _no_such_state(self, state: str) -> Refused:
        why = msg('controller "{controller}" has no state "{state}"', controller=self.controller.id, state=state)
        return Refused("no_match", why, self.controller.source.key_span("state"), state)
