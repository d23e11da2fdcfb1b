"""The frame data of a controller's moves, for a fresh player."""

import math
from itertools import islice

from chronos_cli.analysis.timings.frame_data import HitTiming, MoveTiming, Ruler, Time, Timings
from chronos_cli.analysis.timings.links import Settled
from chronos_cli.analysis.timings.routes import RouteTimer
from chronos_cli.aria.runtime.machine import Function
from chronos_cli.aria.usage import usage
from chronos_cli.aria.values import to_number
from chronos_cli.base.clock import first_tick_at
from chronos_cli.base.message import Message, msg
from chronos_cli.game.events.server import Failed
from chronos_cli.game.functions import signatures
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import Execute, State
from chronos_cli.pack.schema.section import LARGEST_NUMBER, Name
from chronos_cli.semantics.hits import is_hit
from chronos_cli.sim.runner import Action
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.world import World


def controller_timings(pack: Pack, controller: Controller, most_routes: int) -> Timings:
    scenario = Scenario("", controller=Name(controller.id, controller.source.span))
    fresh = start_world(pack, scenario)
    moves, settled = [], {}
    for state in controller.states.values():
        move, known = _measure(state, controller.id, fresh)
        moves.append(move)
        if known:
            settled[state.id] = known
    timer = RouteTimer(controller, settled)
    leaves = (node for node in controller.nodes() if not node.derive)
    routes = [timer.route_to(leaf) for leaf in islice(leaves, most_routes)]
    return Timings("controller", controller.id, moves, routes, sum(1 for _ in leaves))


def _measure(state: State, controller_id: str, fresh: World) -> tuple[MoveTiming, Settled | None]:
    scripts = {"speed": state.speed, "cooldown": state.cooldown and state.cooldown.time, "duration": state.duration}
    numbers, unknown = _evaluate(scripts, fresh)
    cooldown = numbers.get("cooldown", 0)
    move = MoveTiming(
        name=state.id,
        inherited_from=None if state.owner == controller_id else state.owner,
        cooldown=Time(cooldown, first_tick_at(cooldown)) if cooldown > 0 else None,
        varies=tuple(key for key, script in scripts.items() if script and script.constant is None),
        unknown=unknown,
    )
    if unknown.keys() - {"cooldown"}:
        return move, None
    speed, duration = numbers.get("speed", 1), numbers["duration"]
    ruler = Ruler(Action(state.id, None, "", "", duration, speed, state.windows, state.buffer_at, state.executes))
    sure = {index for index, step in enumerate(state.executes) if is_hit(step)}
    striking = sure or {index for index, step in enumerate(state.executes) if _hands_over(step, fresh)}
    calls = ruler.calls() if striking else ()
    hits = tuple(HitTiming(state.executes[index].name, at) for index, at in calls if index in striking)
    move_cancel = ruler.reaching(state.move_cancel)
    move = move._replace(
        speed=speed,
        duration=ruler.end,
        hits=hits,
        hits_guessed=bool(hits) and not sure,
        recovery=ruler.end.since(hits[-1].at) if hits else None,
        windows=tuple(ruler.windows()),
        move_cancel=move_cancel if state.move_cancel > 0 and move_cancel.ticks <= ruler.end.ticks else None,
    )
    return move, Settled(state, ruler, move)


def _evaluate(scripts: dict[str, Script | None], fresh: World) -> tuple[dict[str, float], dict[str, Message]]:
    """In the order in which entering a state runs them, since one may set what the next reads."""
    world = fresh.copy()
    numbers, unknown = {}, {}
    for key, script in scripts.items():
        if script:
            number = _number(script, world, any(isinstance(event, Failed) for event in fresh.player.events))
            if isinstance(number, Message):
                unknown[key] = number
            elif key == "speed" and number <= 0:
                unknown[key] = msg("the speed is {speed}, but must be above 0", speed=number)
            else:
                numbers[key] = number
        elif key == "duration":
            unknown[key] = msg("the pack does not give it")
    return numbers, unknown


def _number(script: Script, world: World, init_failed: bool) -> float | Message:
    if init_failed and script.program and any(read.namespace for read in usage(script.program).reads):
        return msg('it reads a variable, and "init" fails')
    world.player.events, world.notices = [], {}
    number = to_number(world.player.scripts.run_server(script)[1])
    doubts = [event.why for event in world.player.events if isinstance(event, Failed) and event.why]
    doubts += world.notices.values()
    if math.isnan(number) or abs(number) > LARGEST_NUMBER:
        doubts.append(msg("this script gave {value}, which cannot be used as a number", value=number))
    return msg("{place}: {why}", place=str(script.span), why=doubts[0]) if doubts else number


def _hands_over(step: Execute, world: World) -> bool:
    """Whether it runs code that might attack: another plugin's, or a function that `init` keeps in a variable."""
    if step.expression is None or step.expression.program is None:
        return step.handler is not None
    used, own = usage(step.expression.program), signatures("server", "self") or {}
    return any(
        call.name == "castMythicMobSkill" or (call.receiver == "self" and call.name not in own) for call in used.calls
    ) or any(
        read.namespace and isinstance(world.player.scripts.scope.variables.get(read.name), Function)
        for read in used.reads
    )
