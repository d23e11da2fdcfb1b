"""Fits a Catmull-Rom curve to a densely sampled channel. Smooth motion needs far fewer keys that way than as lines."""

import numpy as np

from chronos_cli.anim.editing.draft import Keys, plain_key
from chronos_cli.anim.editing.sampling import interpolated
from chronos_cli.anim.pose.skeleton import Array

# The weights of the four keys around a gap, by powers of the progress through it.
_BASIS = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
_FEWEST = 4
_GROWTH = 1.12
_SPACING_ROUNDS = 5
_VALUE_ROUNDS = 4


def smooth_keys(times: Array, values: Array, loops: bool, limit: float, most: int) -> Keys | None:
    """At most `most` keys, from the first time to the last, that stay within `limit` of the values."""
    count = max(_FEWEST, most // 6)
    knots = np.linspace(times[0], times[-1], count)
    while count <= most:
        worst = np.inf
        # Even spacing suits this curve best, so it is tried before spacing that follows the errors.
        adapted = np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(knots)), knots)
        for attempt in range(_SPACING_ROUNDS):
            knots = np.linspace(times[0], times[-1], count) if attempt == 0 else adapted
            knots = np.concatenate([knots[:1], knots[1:-1].round(4), knots[-1:]])
            if np.diff(knots).min() <= 0:
                return None
            points, errors = fit(knots, times, values, loops)
            if errors.max() <= limit:
                return tuple(plain_key(time, point, "catmullrom") for time, point in zip(knots, points, strict=True))
            worst = min(worst, errors.max())
            if attempt:
                adapted = _respaced(knots, errors)
        count = max(count + 1, round(count * max(_GROWTH, min(1.5, (worst / limit) ** 0.2))))
    return None


def fit(knots: Array, times: Array, values: Array, loops: bool) -> tuple[Array, Array]:
    """The keys' values, moved towards least squares with both ends held, and the largest error in each gap."""
    last = len(knots) - 1
    gaps = np.clip(knots.searchsorted(times, "right") - 1, 0, last - 1)
    progress = (times - knots[gaps]) / (knots[gaps + 1] - knots[gaps])
    weights = progress[:, None] ** np.arange(4) @ _BASIS
    around = np.concatenate([[last - 1 if loops else 0], np.arange(last + 1), [1 if loops else last]])
    keys = around[gaps[:, None] + np.arange(4)]
    mass = np.maximum(np.bincount(keys.ravel(), np.abs(weights).ravel(), last + 1), 1e-9)
    cells = (keys[:, :, None] * 3 + np.arange(3)).ravel()
    points = interpolated(times, values, knots)
    off = values - np.einsum("tk,tka->ta", weights, points[keys])
    for _ in range(_VALUE_ROUNDS):
        pull = np.bincount(cells, (weights[:, :, None] * off[:, None, :]).ravel(), 3 * (last + 1)).reshape(-1, 3)
        points[1:-1] += (1.5 * pull / mass[:, None])[1:-1]
        off = values - np.einsum("tk,tka->ta", weights, points[keys])
    errors = np.zeros(last)
    np.maximum.at(errors, gaps, np.sqrt((off * off).sum(axis=1)))
    return points, errors


def _respaced(knots: Array, errors: Array) -> Array:
    """Keys move towards the larger errors, gently, since a sudden change of spacing bends the curve."""
    need = (errors / errors.max() + 0.03) ** 0.25
    need = np.convolve(np.pad(need, 1, mode="edge"), [0.25, 0.5, 0.25], "valid")
    total = np.concatenate([[0], need.cumsum()])
    spaced: Array = np.interp(np.linspace(0, total[-1], len(knots)), total, knots)
    return spaced
