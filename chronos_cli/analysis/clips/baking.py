"""Plays a script, and keeps its final pose as a clip."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chronos_cli.analysis.clips.checks.seams import SEAM_BLOCKS
from chronos_cli.analysis.clips.listing import body_carriers
from chronos_cli.anim.editing.bake import baked_tracks
from chronos_cli.anim.editing.draft import Draft, Effect
from chronos_cli.anim.model import Model
from chronos_cli.anim.pose.skeleton import POSITION, Array, Skeleton
from chronos_cli.anim.vectors import REST
from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.game.events.client import ClipMarkPassed
from chronos_cli.game.events.server import Failed
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.session import Session

LONGEST_MINUTES = 10
_EFFECT_FIELDS = {"sound": "effect", "particle": "effect", "timeline": "script"}


class Baked(NamedTuple):
    draft: Draft
    model: Model
    notices: list[Message]


def bake(
    scenario: Scenario,
    session_of: Callable[[Scenario], Session],
    name: str,
    start: float,
    end: float | None,
    loops: bool,
) -> Baked:
    """`start` and `end` are ms of the run. Both ticks are in the clip."""
    place = Span.of_file(scenario.file)
    first, last = first_tick_at(start), scenario.last_tick if end is None else first_tick_at(end)
    _check_range(first, last, scenario)
    session = session_of(scenario._replace(bones=(Name("all", place),)))
    model: Model | None = None
    rows, effects = [], []
    played: set[str] = set()
    for tick in range(last + 1):
        frame = session.advance()
        for event in frame.events:
            if isinstance(event, Failed):
                message = msg("the run fails at {time} ms: {cause}", time=frame.ms, cause=event.why)
                raise ChronosError(message, event.span or place)
            if tick >= first and isinstance(event, ClipMarkPassed) and event.kind in _EFFECT_FIELDS:
                effects.append(
                    Effect((tick - first) * TICK_MS / 1000, event.kind, {_EFFECT_FIELDS[event.kind]: event.name})
                )
        if tick >= first:
            appearance, pose = session.world.player.appearance, frame.client.extras.get("pose")
            worn = appearance.model if appearance and pose is not None else None
            model = _same_model(model, worn, frame.ms, place)
            assert pose is not None
            rows.append(np.array([[pose[bone][channel] for channel in REST] for bone in model.bones], dtype=np.float64))
            played.update(bone for bone in model.bones if pose[bone]["shares"])
    assert model
    skeleton, poses = Skeleton(model.bones), np.array(rows).reshape(len(rows), -1, 3, 3)
    tracks = baked_tracks(skeleton, poses, played, knows_rest=model.complete)
    notices = list(session.world.notices.values())
    if loops and model.complete and (gap := _seam(skeleton, poses, model)) > SEAM_BLOCKS:
        notices.append(
            msg("the loop's ends are {gap} blocks apart; choose --from and --to a whole cycle apart", gap=round(gap, 2))
        )
    draft = Draft(name, (last - first) * TICK_MS / 1000, "loop" if loops else "hold", tracks, tuple(effects))
    return Baked(draft, model, notices)


def _check_range(first: int, last: int, scenario: Scenario) -> None:
    if max(first, last) > scenario.last_tick:
        message = msg("the script ends at {time} ms", time=scenario.last_tick * TICK_MS)
        raise ChronosError(message, mend=msg('give an earlier time, or a later "until" in the script'))
    if last < first:
        raise ChronosError(msg("--from is after --to"))
    if last * TICK_MS > LONGEST_MINUTES * 60_000:
        message = msg("only the first {minutes} minutes of a run can be baked", minutes=LONGEST_MINUTES)
        raise ChronosError(message, mend=msg("give an earlier --to"))


def _same_model(earlier: Model | None, worn: Model | None, ms: int, place: Span) -> Model:
    if worn is None:
        message = msg("the player has no model at {time} ms, so there is no pose to bake", time=ms)
        raise ChronosError(message, place, msg('name one under "model" in the script'))
    if earlier and (earlier.file, earlier.bones) != (worn.file, worn.bones):
        message = msg("the player changes to another model at {time} ms", time=ms)
        raise ChronosError(message, place, msg("bake each part by itself, with --from and --to"))
    return worn


def _seam(skeleton: Skeleton, poses: Array, model: Model) -> float:
    ends, carriers = poses[[0, -1]], [skeleton.index[bone] for bone in body_carriers(model)]
    ends[:, carriers, POSITION] = 0
    first, last = skeleton.joints(skeleton.world(ends))
    return float(np.linalg.norm(last - first, axis=-1).max())
