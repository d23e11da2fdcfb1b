"""Where a model's body is, for a camera. What lies far from the rest, such as a parked weapon, does not count."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from chronos_cli.anim.pose.skeleton import Array
from chronos_cli.report.scene.mesh import Part

# In reaches of the typical face.
_FARTHEST_FACE = 5
# Of the surface, on each side. A long blade held out at rest would otherwise make the body look small.
_SHARE_LEFT_OUT = 0.15


def body_of(parts: Sequence[Part], rest: Array) -> dict[str, Any] | None:
    """The `middle` and `size` of the body at rest, and a `point` of a `bone` at its heart. None if it has no face."""
    if not parts:
        return None
    faces = np.concatenate([part.faces[..., :3] @ rest[part.bone, :3] + rest[part.bone, 3] for part in parts])
    bones = np.repeat([part.bone for part in parts], [len(part.faces) for part in parts])
    # The root of an area, so that one large face does not outweigh a body of many.
    areas = np.linalg.norm(np.cross(faces[:, 1] - faces[:, 0], faces[:, 3] - faces[:, 0]), axis=-1)
    bulks = np.sqrt(areas) + 1e-3
    middles = faces.mean(axis=1)
    heart = np.array([_quantile(along, bulks) for along in middles.T])
    reaches = np.linalg.norm(faces - heart, axis=-1).max(axis=1)
    near = reaches <= _FARTHEST_FACE * _quantile(reaches, bulks)
    low, high = faces[near].min(axis=(0, 1)), faces[near].max(axis=(0, 1))
    for axis in (0, 2):
        along, weights = faces[near, :, axis].ravel(), np.repeat(areas[near] + 1e-9, 4)
        low[axis], high[axis] = (_quantile(along, weights, share) for share in (_SHARE_LEFT_OUT, 1 - _SHARE_LEFT_OUT))
    inmost = np.linalg.norm(middles - heart, axis=-1).argmin()
    return {
        "middle": ((low + high) / 2).round(4).tolist(),
        "size": (high - low).round(4).tolist(),
        "bone": int(bones[inmost]),
        "point": np.concatenate([part.faces for part in parts])[inmost, :, :3].mean(axis=0).round(4).tolist(),
    }


def _quantile(values: Array, weights: Array, share: float = 0.5) -> float:
    order = values.argsort(kind="stable")
    totals = weights[order].cumsum()
    return float(values[order[totals.searchsorted(totals[-1] * share)]])
