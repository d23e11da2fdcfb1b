"""Reading the tables of numbers in a page's data."""

import zlib
from base64 import b64decode

import numpy as np


def table_of(packed):
    planes = np.frombuffer(zlib.decompress(b64decode(packed["data"])), np.uint8).reshape(4, -1)
    changes = planes.T.copy().view("<u4").astype(int).reshape(packed["width"], packed["rows"])
    return ((changes >> 1) ^ -(changes & 1)).cumsum(axis=1).T / packed["steps"]
