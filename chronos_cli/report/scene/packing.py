"""Tables of numbers as short text. pages/shared/packing.js undoes it."""

import zlib
from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# The difference between two counts, doubled, must fit in 32 bits.
_MOST_STEPS = 2**29


def packed(table: ArrayLike, steps: int) -> dict[str, Any]:
    """Each number is kept to the nearest 1 / `steps`. All axes after the first make up a row.

    A column is stored as its changes from row to row, and the low bytes of all come first. What is still or moves
    smoothly then deflates to little.
    """
    numbers = np.asarray(table)
    rows, width = len(numbers), int(np.prod(numbers.shape[1:]))
    limit = _MOST_STEPS / steps
    counts = np.rint(np.nan_to_num(numbers).clip(-limit, limit) * steps).astype(np.int32).reshape(rows, width)
    changes = np.diff(counts, axis=0, prepend=np.int32(0)).T.ravel()
    sign_last = ((changes << 1) ^ (changes >> 31)).astype("<i4")
    data = deflated(sign_last.view(np.uint8).reshape(-1, 4).T.tobytes())
    return {"rows": rows, "width": width, "steps": steps, "data": data}


def deflated(data: bytes) -> str:
    return b64encode(zlib.compress(data)).decode()
