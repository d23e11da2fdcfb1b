"""Small packs written inline: each file starts with a line `--- path`."""

import re
import textwrap
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "packs"


def write_pack(folder, text):
    """A later file of the same path replaces an earlier one, so that texts can be added together."""
    parts = re.split(r"^ *--- (\S.*)\n", text, flags=re.MULTILINE)
    for name, body in zip(parts[1::2], parts[2::2], strict=True):
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(body), encoding="utf-8", newline="\n")
    return Path(folder)
