"""Runs a client's rig on a pose: it reads each entry's weight, numbers and points, and keeps the springs' state."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.anim.model import Model, with_ancestors
from chronos_cli.anim.rig import cycles, ik, legs
from chronos_cli.anim.rig.figure import Figure
from chronos_cli.anim.rig.spring import Mass, Strand, strands, swing
from chronos_cli.anim.vectors import ZERO, Vector
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.rig import Point, RigEntry
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.rigs import LIMB_BONES, broken_chains, lineage
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.showing import Showing
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Fixed

_NEED_NO_PIVOTS = ("wave", "breathe")


class _Entry(NamedTuple):
    """`chains` are its limbs, or its one chain, each from the top."""

    record: RigEntry
    bones: Mapping[str, Sequence[str]]
    states: frozenset[str] | None
    chains: Sequence[Sequence[str]]
    strands: Sequence[Strand]


class _Swing(NamedTuple):
    tick: int
    mass: Mass


@stateful
class Rig:
    """`bones` are all that it reads or moves."""

    bones: Fixed[set[str]]
    _entries: Fixed[Mapping[str, Sequence[_Entry]]]
    _ground: Fixed[legs.Ground]
    _carried: Fixed[set[str]]
    _swings: dict[tuple[str, int, str], _Swing]

    def __init__(self, client: Client, model: Model, scenario: Scenario, actor: Wearer) -> None:
        self._entries = {
            sub.name: [_prepared(entry, model) for entry in sub.rig if _can_run(entry, client, model, actor)]
            for sub in client.subs.values()
        }
        entries = [entry for each in self._entries.values() for entry in each]
        names = [name for it in entries for name in (*it.record.bone_names(), *_point_bones(it.record, client))]
        self.bones = with_ancestors((name.text for name in names), model.bones)
        slope, towards, heights = scenario.ground
        self._ground = legs.Ground(slope, towards, {foot.text: height for foot, height in heights.items()})
        root = scenario.root_bone.text if scenario.root_bone else None
        self._carried = {it.bone for entry in entries for it in entry.strands if root in lineage(it.bone, model.bones)}
        self._swings = {}

    def run(
        self, figure: Figure, shown: Sequence[Showing], parameters: Parameters, tick: int, laps: Vector | None
    ) -> list[dict[str, Any]]:
        """Gives its targets as JSON. `laps` is the root's travel that the pose leaves out; None stops the springs."""
        targets = []
        before, self._swings = self._swings, {}
        for sub in shown:
            for index, entry in enumerate(self._entries[sub.name]):
                numbers = _numbers(entry.record, parameters)
                weight = numbers["weight"] * _state_weight(entry, sub)
                if weight <= 0:
                    continue
                for strand in entry.strands if laps else ():
                    key = sub.name, index, strand.bone
                    since, mass = before.get(key, (tick, None))
                    shift = laps if laps and strand.bone in self._carried else ZERO
                    seconds = (tick - since) * TICK_MS / 1000
                    mass = swing(figure, strand, mass, numbers["frequency"], numbers["damping"], seconds, shift)
                    self._swings[key] = _Swing(tick, mass)
                points = {key: _locate(point, parameters, figure) for key, point in entry.record.points.items()}
                for bone, target in self._solve(entry, figure, numbers, points, weight, tick * TICK_MS / 1000):
                    places = {key: list(map(rounded, it)) for key, it in {**points, "target": target}.items()}
                    kind = entry.record.type
                    targets.append(
                        {"controller": sub.name, "type": kind, "bone": bone, "weight": rounded(weight), **places}
                    )
                figure.keep(weight)
        return targets

    def _solve(
        self,
        entry: _Entry,
        figure: Figure,
        numbers: Mapping[str, float],
        points: Mapping[str, Vector],
        weight: float,
        seconds: float,
    ) -> list[tuple[str, Vector]]:
        """Each bone that it sends somewhere, and where."""
        kind, bones = entry.record.type, entry.bones
        match kind:
            case "two_bone":
                ik.two_bone(figure, entry.chains[0], points["target"], points.get("pole"))
            case "fabrik" | "ccd":
                tolerance, iterations, limit = numbers["tolerance"], int(numbers["iterations"]), numbers["limit"]
                ik.reach(figure, entry.chains[0], points["target"], kind, tolerance, iterations, limit)
            case "look_at":
                ik.look_at(figure, bones["bone"][0], points["target"], numbers["limit"])
            case "feet":
                hips = bones["hips"][0] if "hips" in bones else None
                return list(zip(bones["feet"], legs.plant_feet(figure, entry.chains, hips, self._ground), strict=True))
            case "stride":
                places = legs.scale_stride(figure, entry.chains, bones["hips"][0], numbers["scale"])
                return list(zip(bones["feet"], places, strict=True))
            case "orientation":
                legs.orient(figure, bones["hips"][0], bones.get("spine", ()), numbers["angle"], weight)
            case "wave":
                amplitude, radians = numbers["amplitude"] * weight, numbers["speed"] * seconds
                cycles.wave(figure, bones["bones"], entry.record.axis, amplitude, radians, numbers["phase"])
            case "breathe":
                cycles.breathe(figure, bones["bone"][0], numbers["intensity"] * weight, numbers["speed"] * seconds)
        return [((bones.get("tip") or bones["bone"])[0], points["target"])] if points else []


def _locate(point: Point, parameters: Parameters, figure: Figure) -> Vector:
    found = parameters.point(point)
    return figure.joint(found) if isinstance(found, str) else found


def _numbers(entry: RigEntry, parameters: Parameters) -> dict[str, float]:
    """A parameter is held to the limits of a number that is written there."""
    numbers = {}
    for key, number in entry.numbers.items():
        if isinstance(number, Name):
            limits = entry.source.schema["properties"][key]
            number = min(
                limits.get("maximum", math.inf), max(limits.get("minimum", -math.inf), parameters.amount(number))
            )
        numbers[key] = number
    return numbers


def _state_weight(entry: _Entry, sub: Showing) -> float:
    if entry.states is None:
        return 1.0
    weights = ((each.part.state, each.weight) for each in sub.player.blend.playings)
    return sum(weight for state, weight in weights if not entry.states.isdisjoint((state.name, *state.groups)))


def _point_bones(entry: RigEntry, client: Client) -> list[Name]:
    return [point for point in entry.points.values() if isinstance(point, Name) and not client.has_vector(point.text)]


def _can_run(entry: RigEntry, client: Client, model: Model, actor: Wearer) -> bool:
    if model.complete:
        named = (*entry.bone_names(), *_point_bones(entry, client))
        fits = all(name.text in model.bones for name in named) and not any(broken_chains(entry, model.bones))
    else:
        fits = entry.type in _NEED_NO_PIVOTS
    if not fits:
        actor.notice(
            msg(
                "{place}: this entry of the rig is left out, since {file} does not have the skeleton that it needs",
                place=entry.source.span,
                file=model.file,
            )
        )
    return fits


def _prepared(entry: RigEntry, model: Model) -> _Entry:
    bones = {key: [name.text for name in names] for key, names in entry.bones.items()}
    lines = [lineage(tip, model.bones) for tip in (*bones.get("tip", ()), *bones.get("feet", ()))]
    chains = [line[line.index(bones["root"][0]) if "root" in bones else -LIMB_BONES :] for line in lines]
    states = None if entry.states is None else frozenset(name.text for name in entry.states)
    return _Entry(entry, bones, states, chains, strands(model.bones, bones["bones"]) if entry.type == "spring" else ())
