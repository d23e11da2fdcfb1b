"""What `# chronos: ignore[rule]` comments silence, and which of them silence nothing."""

from collections.abc import Collection, Iterable, Iterator

from chronos_cli.base.diagnostic import Diagnostic, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import suggest
from chronos_cli.source.tree import Document
from chronos_cli.source.yaml.comments import IgnoreComment, ignore_comments


class Ignores:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._comments = [comment for document in documents for comment in ignore_comments(document)]
        self._used: set[tuple[Span, str]] = set()
        self._by_line: dict[tuple[str, int], list[IgnoreComment]] = {}
        for comment in self._comments:
            # Its own line too: that is where a diagnostic about the whole file stands.
            for line in {comment.line, comment.span.line}:
                self._by_line.setdefault((comment.span.file, line), []).append(comment)

    def silences(self, diagnostic: Diagnostic) -> bool:
        nearby = self._by_line.get((diagnostic.span.file, diagnostic.span.line), ())
        matches = [(comment.span, diagnostic.rule) for comment in nearby if diagnostic.rule in comment.rules]
        self._used.update(matches)
        return bool(matches)

    def unused(self, known: Collection[str], judged: Collection[str]) -> Iterator[Finding]:
        """`judged` are the rules whose silence proves that there is nothing to find."""
        for comment in self._comments:
            idle = [name for name in comment.rules if name in judged and (comment.span, name) not in self._used]
            if unknown := [name for name in comment.rules if name not in known]:
                yield unknown_rule(unknown[0], comment.span, known)
            if idle:
                message = msg("there is no {rules} to silence on line {line}", rules=idle, line=comment.line)
                yield Finding(comment.span, message, msg("remove it, or move it to the line that it is meant for"))
            if not comment.rules:
                yield Finding(comment.span, msg("this comment names no rule"), msg("name the rule in the brackets"))


def unknown_rule(name: str, span: Span, known: Iterable[str]) -> Finding:
    message = msg('there is no rule "{name}"', name=name)
    return Finding(span, message, msg('"chronos explain" lists the rules'), suggest(name, known))
