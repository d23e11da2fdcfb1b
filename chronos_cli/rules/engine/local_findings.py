"""Keeps the findings of rules that look at one part of a pack at a time, so that an edit checks only its own part.

A part is a client, or the controllers that `extends` joins.
"""

from collections.abc import Iterator, Sequence
from operator import is_
from typing import NamedTuple

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.suggest import at_most
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.engine.check import NAME_COMPARISONS
from chronos_cli.semantics.meaning import Meaning

# None of these may read a model, a simulate script or another part. A rule that is not listed runs on the whole pack.
LOCAL_RULES = (
    "bad-goto",
    "buffer-too-small",
    "execute-after-end",
    "force-loop",
    "hit-inside-immunity",
    "ignored-force-window",
    "ignored-goto",
    "loop-past-end",
    "no-derive-window",
    "sequence-outlives-buffer",
    "shadowed-branch",
    "shadowed-chord",
    "suspicious-script",
    "teleport-goes-nowhere",
    "unknown-function",
    "unknown-placeholder",
    "unknown-potion",
    "unset-variable",
    "version-dependent",
    "window-after-end",
    "window-order",
    "window-past-end",
    "wrong-argument-count",
    "wrong-unit",
)
_OF_PARTS = ("controllers/", "client/", "scripts/")


class _Checked(NamedTuple):
    records: Sequence[object]
    findings: dict[str, list[Finding]]


class LocalFindings:
    def __init__(self) -> None:
        self._shared: Sequence[object] = ()
        self._parts: dict[tuple[str, str], _Checked] = {}

    def update(self, meaning: Meaning) -> Iterator[None]:
        """Yields after each part that it checks. If it is given up half-way, the work done is kept."""
        pack = meaning.pack
        shared = [document for path, document in pack.documents.items() if not path.startswith(_OF_PARTS)]
        shared += [file.document for file in pack.mythic.files] if pack.mythic else []
        if not _same(shared, self._shared):
            self._shared, self._parts = shared, {}
        running = list(filter(pack.config.runs, LOCAL_RULES))
        current = {}
        for key, controllers, clients in _parts(pack):
            records: list[object] = [pack.clients[name] for name in clients]
            for family in (meaning.families[name] for name in controllers):
                records += family.head, family.lost_heir
            if key not in self._parts or not _same(records, self._parts[key].records):
                part = meaning.part(controllers, clients)
                found = {name: findings for name in running if (findings := findings_of(name, part))}
                self._parts[key] = _Checked(records, found)
                yield
            current[key] = self._parts[key]
        self._parts = current

    def by_rule(self) -> dict[str, list[Finding]]:
        """Once `update` has run to its end."""
        found: dict[str, list[Finding]] = {name: [] for name in LOCAL_RULES}
        for part in self._parts.values():
            for name, findings in part.findings.items():
                found[name] += findings
        return found


def findings_of(rule: str, meaning: Meaning) -> list[Finding]:
    with at_most(NAME_COMPARISONS):
        return list(RULES[rule].check(meaning))


def _parts(pack: Pack) -> Iterator[tuple[tuple[str, str], list[str], list[str]]]:
    related: dict[str, list[str]] = {}
    for controller in pack.controllers.values():
        eldest = pack.controllers[(controller.id, *controller.ancestors)[-1]]
        # The eldest has ancestors only where `extends` goes round in a circle.
        related.setdefault(min((eldest.id, *eldest.ancestors)), []).append(controller.id)
    yield from ((("controller", name), members, []) for name, members in related.items())
    yield from ((("client", name), [], [name]) for name in pack.clients)
    if not (pack.controllers or pack.clients):
        yield ("none", ""), [], []  # The files that all parts share, such as professions, are still to be checked.


def _same(first: Sequence[object], second: Sequence[object]) -> bool:
    return len(first) == len(second) and all(map(is_, first, second))
