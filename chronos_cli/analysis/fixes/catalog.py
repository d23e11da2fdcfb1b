"""Which rule has which fixes, and `Fixes`, which finds the one for a diagnostic."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from chronos_cli.analysis.fixes import encoding, ignores, indentation, order, punctuation, values, words
from chronos_cli.analysis.fixes.site import File, Site
from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.base.edit import Fix
from chronos_cli.base.message import Message, msg
from chronos_cli.pack.pack import Pack
from chronos_cli.source.edits.apply import CannotEditError


class Remedy(NamedTuple):
    """`safe` and `unsafe` say, for the manual, what it fixes in each way. `uncovers` if that was not being read."""

    make: Callable[[Site], Fix | None]
    safe: Message | None = None
    unsafe: Message | None = None
    uncovers: bool = False


_CASE = msg("the letter case of a fixed word")
_NEAR_MATCH = Remedy(words.near_match, unsafe=msg("a misspelling that has one near match"))
_PADDING = Remedy(punctuation.wide_padding, msg("a full-width space beside a value"))
_WIDE_LIST = Remedy(punctuation.wide_list, unsafe=msg("a full-width comma in a list"))
_FIXED_WORD = (_PADDING, Remedy(words.letter_case, _CASE), _NEAR_MATCH)
_QUOTES = Remedy(values.needless_quotes, msg("quotes round a number or a boolean"))
_UNIT = Remedy(values.with_unit, unsafe=msg('a time with a unit, such as "300ms"'))
_SECONDS = msg("a time in seconds, such as 0.3 for 300")
_WIDE = (
    Remedy(indentation.odd_indentation, msg("full-width spaces as indentation"), uncovers=True),
    Remedy(punctuation.colon_read_as_text, msg("a full-width colon"), uncovers=True),
)
_MISSPELT = (
    *("unknown-initial-state", "unknown-transition-state", "unused-client-state", "unknown-client"),
    *("unknown-sub-controller", "unknown-client-state", "unknown-parent", "unknown-model", "unknown-animation"),
    *("unknown-chain", "bad-goto", "unknown-key-id", "unknown-profession"),
    *("unknown-controller", "unknown-skill", "bad-route", "unknown-slot"),
    *("unknown-function", "unknown-potion", "unknown-form", "unknown-weapon", "unknown-ability", "unknown-charm"),
    *("unknown-parameter", "unknown-bone", "unknown-mythic-skill", "unknown-mythic-mob"),
)
_MISSPELT_IN_LISTS = ("unknown-group", "unknown-state")

REMEDIES: Mapping[str, tuple[Remedy, ...]] = {
    **dict.fromkeys(_MISSPELT, (_PADDING, _NEAR_MATCH)),
    "yaml-syntax": (
        Remedy(
            indentation.odd_indentation,
            msg("tabs or full-width spaces as indentation"),
            msg("a tab whose width the lines around it do not settle"),
        ),
        Remedy(
            punctuation.stray_sign,
            msg('full-width punctuation, a missing space after a colon, a "*" without quotes'),
            msg("a semicolon for a colon"),
        ),
        Remedy(indentation.wrong_depth, unsafe=msg("a line that does not line up")),
    ),
    "encoding": (Remedy(encoding.from_gbk, unsafe=msg("a file saved as GBK")),),
    "swallowed-text": (Remedy(values.swallowed, msg("the missing quotes")),),
    "unknown-key": (*_WIDE, _NEAR_MATCH),
    "missing-key": (*_WIDE, _NEAR_MATCH),
    "wrong-type": (
        *_WIDE,
        _PADDING,
        _QUOTES,
        _UNIT,
        Remedy(values.in_seconds, unsafe=_SECONDS),
        Remedy(values.suggested_number, unsafe=msg("a comma in a number")),
    ),
    "bad-value": (_PADDING, Remedy(words.letter_case_of_choice, _CASE), _QUOTES, _WIDE_LIST, _NEAR_MATCH),
    **dict.fromkeys(_MISSPELT_IN_LISTS, (_PADDING, _WIDE_LIST, _NEAR_MATCH)),
    "unquoted-word": (Remedy(values.switch_word, unsafe=msg("the missing quotes")),),
    "legacy-key": (
        Remedy(words.renamed_key, msg("a key that has a new name")),
        Remedy(words.outdated_key, unsafe=msg("an old key beside the new one")),
    ),
    "unused-ignore": (Remedy(ignores.unused_ignore, msg("an ignore that silences nothing"), _NEAR_MATCH.unsafe),),
    "shadowed-state": (Remedy(order.above_its_rival, unsafe=msg("the order of the states")),),
    "wrong-unit": (Remedy(values.suggested_number, unsafe=_SECONDS),),
    "ignored-force-window": _FIXED_WORD,
    "unknown-physical-key": _FIXED_WORD,
    "missing-effect-param": (Remedy(words.misspelt_inside, unsafe=_NEAR_MATCH.unsafe),),
    "unsimulated-effect": (_NEAR_MATCH,),
    "unknown-mythic-state": (_NEAR_MATCH,),
    "script-syntax": (_PADDING, Remedy(punctuation.wide_script, msg("full-width punctuation outside a string")), _UNIT),
    "suspicious-script": (
        Remedy(words.near_match, unsafe=msg('a word of another language, such as "and"')),
        Remedy(words.script_slip, unsafe=msg('"=" in a condition, "else if", a comma after the last item')),
    ),
    "unset-variable": (_UNIT, _NEAR_MATCH),
}


class Fixes:
    """The fixes for one pack's diagnostics. Each is made on its own, with no check of what it would lead to."""

    def __init__(self, pack: Pack) -> None:
        paths = {document.text.file: path for path, document in pack.documents.items()}
        self._files = {each.text.file: File(paths.get(each.text.file), each) for each in pack.all_documents}

    def of(self, diagnostic: Diagnostic) -> Fix | None:
        found = self.with_remedy(diagnostic)
        return found[0] if found else None

    def with_remedy(self, diagnostic: Diagnostic) -> tuple[Fix, Remedy] | None:
        file = self._files.get(diagnostic.span.file)
        return fix_in(file, diagnostic) if file else None


def fix_in(file: File, diagnostic: Diagnostic) -> tuple[Fix, Remedy] | None:
    if remedies := REMEDIES.get(diagnostic.rule):
        site = Site(file, diagnostic)
        # An alias follows its anchor's fix. Written out, it could leave an unused anchor, which reads as a colour code.
        for remedy in () if site.is_alias else remedies:
            with suppress(CannotEditError):
                if (fix := remedy.make(site)) and fix.edits:
                    return fix, remedy
    return None


def with_fixes(pack: Pack, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The same diagnostics, each with its `fix` if it has one."""
    fixes = Fixes(pack)
    return [each._replace(fix=fixes.of(each)) for each in diagnostics]
