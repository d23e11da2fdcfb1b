"""Drops the keyframes, digits and laps that a clip can do without.

Each channel is simplified within a budget of its own. Errors add up along a limb, so the result is measured in model
space, and the budgets of the bones that carry a stray point are cut until none is left.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chronos_cli.anim.editing.deviation import Deviation
from chronos_cli.anim.editing.draft import Draft, Formula, Key, Keys, Values, plain_key
from chronos_cli.anim.editing.fitting import smooth_keys
from chronos_cli.anim.editing.sampling import INSTANT, interpolated, moments
from chronos_cli.anim.editing.thinning import Thinner
from chronos_cli.anim.model import Model, with_ancestors
from chronos_cli.anim.molang.compiler import Molang

Place = tuple[str, str]

# What is left of the tolerance covers the times between those that are measured.
_MARGIN = 0.96
_SAFE_SHARE = 0.7
_CLOSE_SAMPLES = 10
_ROUNDS = 12
_MOST_LAPS = 64
_TIME_DIGITS = 4
_MOST_DIGITS = 10
# A channel that has this many keys, this close together, was sampled by a program and not placed by hand.
_SAMPLED_KEYS = 10
_SAMPLED_GAP = 0.051


class Compressed(NamedTuple):
    """`error` is in blocks. `laps` is how many times the original repeated the result."""

    draft: Draft
    error: float
    laps: int = 1


def compress(
    original: Draft,
    model: Model,
    molang: Molang,
    tolerance: float,
    rate: float | None = None,
    start: Draft | None = None,
) -> Compressed:
    """`start` is the original as the output's format can hold it. With `rate`, keys move to that grid if they can."""
    start = start or original
    if not original.channels():
        return Compressed(start, 0.0)
    channels = [*original.channels().values(), *start.channels().values()]
    result = _within(Deviation(original, model, molang, moments(channels, original.length)), start, tolerance, rate)
    if result.error < tolerance * _SAFE_SHARE:
        return result
    # New keys may bend a curve between the times that were measured, so a close result is measured again.
    closely = moments([*channels, *result.draft.channels().values()], original.length, _CLOSE_SAMPLES)
    deviation = Deviation(original, model, molang, closely)
    error = deviation.of(result.draft)[1]
    return result._replace(error=error) if error <= tolerance * 0.99 else _within(deviation, start, tolerance, rate)


def _within(deviation: Deviation, start: Draft, tolerance: float, rate: float | None) -> Compressed:
    times = deviation.times
    leverage, allowed = deviation.leverage(), tolerance * _MARGIN
    laps, start = next(_single_laps(start, deviation, leverage, allowed), (1, start))
    inside = times < start.length if laps > 1 else slice(None)
    thinners = {
        place: Thinner(deviation.channel(*place), times[inside], values[inside])
        for place, values in deviation.values.items()
    }
    sources, index = start.channels(), deviation.skeleton.index
    budgets, chosen, pending = dict.fromkeys(sources, allowed * 0.9), dict(sources), list(sources)
    for attempt in range(_ROUNDS + len(index)):
        for place in pending:
            limit = budgets[place] / leverage[place]
            simple = _simplified(sources[place], thinners[place], limit, rate) if attempt < _ROUNDS else None
            chosen[place] = simple or sources[place]
        draft = start.with_channels(chosen)
        strays, error = deviation.of(draft)
        excess: dict[str, float] = {}
        for name, stray in zip(index, strays.tolist(), strict=True):
            for carrier in with_ancestors([name], deviation.skeleton.bones) if stray > allowed + 1e-12 else ():
                excess[carrier] = max(excess.get(carrier, 0), stray)
        pending = [place for place in sources if place[0] in excess and chosen[place] is not sources[place]]
        if not pending:
            break
        for place in pending:
            budgets[place] *= min(0.85, max(0.4, allowed / excess[place[0]]))
    return Compressed(draft, error, laps)


def _single_laps(
    draft: Draft, deviation: Deviation, leverage: Mapping[Place, float], allowed: float
) -> Iterator[tuple[int, Draft]]:
    """The loop cut to one of its laps, the shortest first. Effects and Molang tie a clip to its length."""
    channels, times = draft.channels(), deviation.times
    tied = draft.effects or draft.settings.keys() - {"override"}
    if draft.loop != "loop" or draft.length <= 0 or tied or any(k.has_molang for ks in channels.values() for k in ks):
        return
    moving = {
        at: values for at, values in deviation.values.items() if np.ptp(values, axis=0).max() * leverage[at] > allowed
    }
    for laps in range(min(_MOST_LAPS, max(map(len, channels.values())) // 2) if moving else 0, 1, -1):
        length = draft.length / laps
        probes = (np.arange(64) + 0.37) * (draft.length / 64)
        if all(
            np.abs(interpolated(times, values, probes) - interpolated(times, values, probes % length)).max()
            <= 2 * allowed / leverage[place]
            for place, values in moving.items()
        ):
            cut = {place: _cut(keys, length, deviation, place) for place, keys in channels.items()}
            lap = draft.with_channels(cut)._replace(length=length)
            if deviation.of(lap)[0].max() <= allowed * 0.75:
                yield laps, lap


def _cut(keys: Keys, length: float, deviation: Deviation, place: Place) -> Keys:
    kept = tuple(key for key in keys if key.time < length - 10**-_TIME_DIGITS)
    if len(kept) == len(keys):
        return keys
    end = keys[len(kept)]
    if end.time > length + 10**-_TIME_DIGITS:
        arriving = deviation.channel(*place).values(keys, np.array([length - INSTANT]))[0]
        end = plain_key(length, arriving.round(_TIME_DIGITS), end.interpolation)
    return (*kept, end._replace(time=length, post=end.pre))


def _simplified(keys: Keys, thinner: Thinner, limit: float, rate: float | None) -> Keys | None:
    digits = min(_MOST_DIGITS, max(0, math.ceil(-math.log10(max(limit, 1e-12) / 8))))
    if any(key.has_molang for key in keys):
        return thinner.thinned(keys, limit)
    constant = (_rounded(keys[0]._replace(pre=keys[0].post), digits),)
    if thinner.error(constant) <= limit:
        return constant
    continuous = not any(key.jumps or key.interpolation == "step" for key in keys)
    if rate and continuous and (resampled := _resampled(keys, thinner, limit, rate, digits)):
        return resampled
    shortened = _shortened(keys, digits, move=continuous)
    thinned = thinner.thinned(shortened if thinner.error(shortened) <= limit / 2 else keys, limit)
    span = keys[-1].time - keys[0].time
    if not continuous or thinner.channel.slerp_rest or len(keys) < _SAMPLED_KEYS or span / len(keys) > _SAMPLED_GAP:
        return thinned
    lines = tuple(key._replace(interpolation="linear", easing={}) for key in shortened)
    if lines != shortened and thinner.error(lines) <= limit:
        thinned = min(thinned, thinner.thinned(lines, limit), key=len)
    # New keys would lose what a plugin has added to the old ones.
    if rate or any(_has_other_fields(key) for key in keys):
        return thinned
    inside = (thinner.times >= keys[0].time) & (thinner.times <= keys[-1].time)
    smooth = smooth_keys(
        thinner.times[inside], thinner.values[inside], thinner.channel.loops, limit * 0.9, len(thinned) * 9 // 10
    )
    return _shortened(smooth, digits, move=False) if smooth else thinned


def _has_other_fields(key: Key) -> bool:
    known = {"channel", "data_points", "uuid", "time", "color", "interpolation", "uniform", "easing"}
    known |= {"vector", "pre", "post", "lerp_mode"}
    fields = key.written if isinstance(key.written, dict) else ()
    return any(field not in known and not field.startswith("bezier_") for field in fields)


def _resampled(keys: Keys, thinner: Thinner, limit: float, rate: float, digits: int) -> Keys | None:
    first, last = keys[0].time, keys[-1].time
    if (last - first) * rate > 4 * len(keys):
        return None
    grid = np.arange(math.floor(first * rate + 1e-3), math.ceil(last * rate - 1e-3) + 1) / rate
    times = np.unique(np.minimum(grid.round(_TIME_DIGITS), last))
    values = thinner.channel.values(keys, times).round(digits)
    options = (
        tuple(plain_key(time, value, mode) for time, value in zip(times, values, strict=True))
        for mode in ("linear", "catmullrom")
    )
    fitting = [thinner.thinned(option, limit) for option in options if thinner.error(option) <= limit]
    return min((each for each in fitting if len(each) <= len(keys)), key=len, default=None)


def _shortened(keys: Keys, digits: int, *, move: bool) -> Keys:
    """The ends keep more digits, since a loop's travel adds up lap after lap. With `move`, times are rounded too."""
    first, *middle, last = keys if len(keys) > 1 else keys * 2
    middle = [_rounded(key, digits) for key in middle]
    moved = [key._replace(time=round(key.time, _TIME_DIGITS)) for key in middle]
    if move and all(a.time < b.time for a, b in pairwise([first, *moved, last])):
        middle = moved
    ends = max(digits, _TIME_DIGITS)
    return (_rounded(first, ends), *middle, _rounded(last, ends))[: len(keys)]


def _rounded(key: Key, digits: int) -> Key:
    def short(values: Values) -> Values:
        return tuple(value if isinstance(value, Formula) else round(value, digits) + 0.0 for value in values)

    return key._replace(pre=short(key.pre), post=short(key.post))
