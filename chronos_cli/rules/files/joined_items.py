"""A list item that is indented too far is valid YAML: it goes on the text of the item above."""

import re
from collections.abc import Iterable, Iterator

from chronos_cli.base.diagnostic import Fault
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.source.tree import Document, Text

# Unquoted text: not a list, a block or a section.
_PLAIN = r"""[^-'"\[{|>](?!.*:(\s|$))"""


def with_joined_items_explained(faults: Iterable[Fault], documents: Iterable[Document]) -> Iterator[Fault]:
    """Whichever rule reports the joined text, the fix is to correct the indentation."""
    texts = {document.text.file: document.text for document in documents}
    for fault in faults:
        span = fault.finding.span
        if span.end_line > span.line and span.file in texts and _is_joined(texts[span.file], span):
            mend = msg('these list items are read as one; put each "-" straight under the one above')
            yield fault._replace(finding=fault.finding._replace(mend=mend, suggestion=None))
        else:
            yield fault


def _is_joined(text: Text, span: Span) -> bool:
    first, second = text.line(span.line), text.line(span.line + 1)
    lead, value = first[: span.column - 1], first[span.column - 1 :]
    return lead.strip() == "-" and bool(re.match(_PLAIN, value)) and second.lstrip().startswith("- ")
