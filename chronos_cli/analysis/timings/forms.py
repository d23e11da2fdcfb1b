"""The frame data of a form: the attacks of each weapon that it can hold, its skills, and its switch."""

from itertools import pairwise

from chronos_cli.analysis.timings.frame_data import (
    ComboRoute,
    HitTiming,
    Link,
    MoveTiming,
    Ruler,
    Time,
    Timings,
    Window,
)
from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.message import msg
from chronos_cli.pack.records.forms import Form, Forms
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.weapon import GROUND_COMBO, Attack, Weapon
from chronos_cli.sim.runner import Action


def form_timings(forms: Forms, form: Form, most_routes: int) -> Timings:
    weapons = forms.weapons_of(form.id)
    moves = [attack_timing(attack) for weapon in weapons for attack in weapon.attacks.values()]
    skill_ids = dict.fromkeys(name.text for name in form.skills.values())
    moves += [cast_timing(forms.skills[skill_id]) for skill_id in skill_ids if skill_id in forms.skills]
    if form.switch_animation:
        moves.append(_plain("switch", form.switch_duration))
    routes = [_ground_combo(weapon) for weapon in weapons[:most_routes]]
    return Timings("form", form.id, moves, routes, len(weapons) - len(routes))


def _plain(name: str, duration: float | None) -> MoveTiming:
    if duration is None:
        return MoveTiming(name, unknown={"duration": msg("neither the pack nor a model gives it")})
    return MoveTiming(name, speed=1, duration=Ruler(Action(name, None, "", "", duration)).end)


def attack_timing(attack: Attack) -> MoveTiming:
    move = _plain(attack.name, attack.duration)
    if move.duration is None:
        return move
    ruler = Ruler(Action(attack.name, None, "", "", move.duration.ms, windows={"hit": attack.boxes}))
    windows = [_swept(window, ruler.end) for window in ruler.windows() if window.start_ms <= ruler.end.ms]
    if not windows:
        return move
    shut = max(Time(window.end_ms, window.ticks[-1]) for window in windows)
    hits = tuple(HitTiming(attack.type, Time(window.start_ms, window.ticks[0])) for window in windows)
    return move._replace(hits=hits, windows=tuple(windows), recovery=ruler.end.since(shut))


def _swept(box: Window, end: Time) -> Window:
    """A hit box counts on one tick at least, and on the last tick if it is active as the attack ends."""
    stop = end.ticks + 1 if box.end_ms >= end.ms else max(box.ticks.stop, box.ticks.start + 1)
    return box._replace(ticks=range(box.ticks.start, stop))


def cast_timing(skill: Skill) -> MoveTiming:
    end = Ruler(Action(skill.id, None, "", "", skill.duration)).end
    effect = HitTiming(skill.effect_type, Time(end.ms + skill.delay, end.ticks + first_tick_at(skill.delay)))
    windows = (Window("cancel", 0, end.ms, range(end.ticks + 1)),) if skill.interruptible else ()
    return MoveTiming(skill.id, speed=1, duration=end, hits=(effect,), windows=windows)


def _ground_combo(weapon: Weapon) -> ComboRoute:
    """A press during an attack is kept for its end, and one in the combo window after it still counts."""
    route = ComboRoute(weapon.id, GROUND_COMBO, back=GROUND_COMBO[0])
    lengths = {}
    for kind in GROUND_COMBO:
        if (duration := _plain(kind, weapon.attacks[kind].duration).duration) is None:
            return route
        # A kept attack first advances on the tick after its start.
        lengths[kind] = max(duration.ticks, int(kind != GROUND_COMBO[0]))
    links = []
    for source, target in pairwise(GROUND_COMBO):
        # A kept attack starts after its tick's inputs.
        first, last = int(source != GROUND_COMBO[0]), lengths[source] + int(weapon.combo_window // TICK_MS)
        links.append(Link(source, target, "pre_input", (range(first, last + 1),)))
    return route._replace(links=tuple(links), total=Time.of_ticks(sum(lengths.values())))
