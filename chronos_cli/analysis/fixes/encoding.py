"""The fix for a file that was saved as GBK."""

import re
from pathlib import Path

from chronos_cli.analysis.fixes.site import Site
from chronos_cli.base.edit import Fix
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import for_system
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.source.edits.apply import replace
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import read_file

# A BOM, or a whole run of Chinese in UTF-8: reading such a file as GBK would ruin its sound part.
_UTF8 = re.compile(rb"\A\xef\xbb\xbf|(?<![\x80-\xff])(?:[\xe3-\xe9\xef][\x80-\xbf]{2})++(?![\x80-\xff])")


def from_gbk(site: Site) -> Fix | None:
    """The text has lost the bytes that are not UTF-8, so they are read again."""
    data = read_file(Path(for_system(site.text.file)), FILE_LIMIT_BYTES).data
    if data.decode("utf-8", "replace") != site.text.content or _UTF8.search(data):
        return None
    try:
        meant = data.decode("gb18030")
    except UnicodeDecodeError:
        return None
    saved = Text(site.text.file, data.decode("utf-8", "surrogateescape"))
    return Fix(False, msg("convert the file from GBK to UTF-8"), (replace(saved, 0, len(saved.content), meant),))
