"""Has Graphviz's `dot` draw a picture."""

import shutil
import subprocess
import zlib

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.workspace.files import cause_of
from chronos_cli.workspace.reports import PICTURE_MARK

_MOST_SECONDS = 60
# A PNG starts with its signature and its header chunk. Any other chunk may follow them.
_PNG_HEADER_BYTES = 33


def draw(dot_text: str, ending: str) -> bytes:
    """`ending` is ".png" or ".svg"."""
    program = shutil.which("dot")
    if program is None:
        raise ChronosError(
            msg('a picture needs the program "dot" of Graphviz, which is not installed'),
            mend=msg("install Graphviz, or leave out --output and paste the text into a Mermaid editor"),
        )
    command = [program, f"-T{ending.removeprefix('.')}"]
    try:
        done = subprocess.run(command, input=dot_text.encode(), capture_output=True, timeout=_MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        cause: object = msg("it took more than {seconds} seconds", seconds=_MOST_SECONDS)
    except OSError as error:
        cause = cause_of(error)
    else:
        if done.returncode == 0 and done.stdout:
            return _marked(done.stdout) if ending == ".png" else done.stdout
        cause = done.stderr.decode(errors="replace").strip()
    raise ChronosError(msg("Graphviz cannot draw the picture: {cause}", cause=cause))


def _marked(png: bytes) -> bytes:
    body = b"tEXt" + PICTURE_MARK
    chunk = len(PICTURE_MARK).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    return png[:_PNG_HEADER_BYTES] + chunk + png[_PNG_HEADER_BYTES:]
