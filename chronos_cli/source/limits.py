"""How much a file may hold."""

from chronos_cli.base.message import msg
from chronos_cli.source.decoding import UnreadableError, unreadable
from chronos_cli.source.tree import Text

DEPTH_LIMIT = 100
NODE_LIMIT = 200_000
COPY_LIMIT_MB = 16


def too_deep(text: Text, start: int) -> UnreadableError:
    message = msg("this is nested more than {limit} levels deep", limit=DEPTH_LIMIT)
    mend = msg("look for brackets that are never closed, or use fewer levels")
    return unreadable(text, "limit-exceeded", start, start + 1, message, mend)


def too_much_copied(text: Text, start: int) -> UnreadableError:
    message = msg("the aliases of this file copy more than {limit} MB of text", limit=COPY_LIMIT_MB)
    return unreadable(text, "limit-exceeded", start, start + 1, message, msg("use fewer aliases of long parts"))


def too_many(text: Text, start: int) -> UnreadableError:
    message = msg("this file holds over {limit} keys and values, counting each copy an alias makes", limit=NODE_LIMIT)
    mend = msg("split the file, or use fewer aliases of parts that hold aliases")
    return unreadable(text, "limit-exceeded", start, start + 1, message, mend)
