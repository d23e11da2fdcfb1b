"""Tries one setting at several values, in memory."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from chronos_cli.analysis.balance.measure import Effort, measure
from chronos_cli.analysis.balance.readings import FigureName, Reading, Trend, readings_of, trends_of
from chronos_cli.analysis.balance.settings import Settings, WeaponName
from chronos_cli.analysis.balance.workers import pack_of
from chronos_cli.base.diagnostic import ChronosError, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.base.suggest import did_you_mean, suggest
from chronos_cli.game.facts import ITEM_FACTS
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.script_values import plain_number
from chronos_cli.pack.schema.section import Section
from chronos_cli.rules.engine.check import check_pack
from chronos_cli.source.edits.apply import apply_edits
from chronos_cli.source.edits.paths import set_value
from chronos_cli.workspace.overlay import with_overlay
from chronos_cli.workspace.snapshot import PackFiles

MOST_VALUES = 50
_NUMBER = r"\s*(-?\d{1,12}(?:\.\d{1,6})?)\s*"
_EXAMPLE = "katana.state.slash1.duration=500..800:50"


class Variant(NamedTuple):
    """The pack at one value. `refusal` is the first error that the value brings."""

    value: float
    files: PackFiles
    settings: Settings
    refusal: Message | None = None


class SweepPlan(NamedTuple):
    """`current` is the number that the pack has now, if it has one."""

    setting: str
    current: float | None
    variants: tuple[Variant, ...]


class Sweep(NamedTuple):
    """Each trend has a reading for each of `values`. `refused` are the values that would break the pack, and why."""

    setting: str
    current: float | None
    values: tuple[float, ...]
    trends: tuple[Trend, ...]
    refused: tuple[tuple[float, Message], ...]


def plan_sweep(pack: Pack, files: PackFiles, settings: Settings, wish: str) -> SweepPlan:
    """`wish` is `ID.KEY.KEY=FROM..TO:STEP`, or has a list of numbers. It raises before anything is measured."""
    setting, _, written = (part.strip() for part in wish.rpartition("="))
    values = _values(written if setting else "")
    name, source, keys = _owner(pack, setting)
    if name in pack.controllers and len(keys) == 1 and keys[0] in ITEM_FACTS:
        return SweepPlan(setting, None, tuple(_item_variants(files, settings, name, keys[0], values)))
    path, current = _path_in(source.node, keys, name)
    file, document = next(each for each in pack.documents.items() if each[1].root is source.node)
    known = {(found.rule, str(found.message)) for found in check_pack(pack)}
    variants = []
    for value in values:
        data = apply_edits(files.files[file].data, set_value(document.text, path, value))
        changed = with_overlay(files, {file: data})
        new = [found for found in check_pack(pack_of(changed)) if (found.rule, str(found.message)) not in known]
        fault = next((it for it in new if it.severity is Severity.ERROR or it.rule == "unknown-key"), None)
        variants.append(Variant(value, changed, settings, fault.message if fault else None))
    if all(variant.refusal for variant in variants):
        raise ChronosError(msg('no value of "{setting}" can be tried: {why}', setting=setting, why=variants[0].refusal))
    return SweepPlan(setting, current, tuple(variants))


def run_sweep(plan: SweepPlan, effort: Effort) -> Sweep:
    sound = [variant for variant in plan.variants if not variant.refusal]
    measurements: list[dict[FigureName, Reading]] = []
    for value, files, settings, _ in sound:
        labelled = effort.under(msg("{setting} = {value}", setting=plan.setting, value=value))
        measurements.append(readings_of(measure(pack_of(files), files, settings, labelled)))
    refused = tuple((variant.value, variant.refusal) for variant in plan.variants if variant.refusal)
    return Sweep(plan.setting, plan.current, tuple(each.value for each in sound), trends_of(measurements), refused)


def _values(written: str) -> list[float]:
    mend = msg('write it like "{example}", or list the values: "=500,650,800"', example=_EXAMPLE)
    if found := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?:[:：]{_NUMBER})?", written):
        first, last, step = (Decimal(part or 1) for part in found.groups())
        if step <= 0 or last < first:
            raise ChronosError(msg("--sweep must go from a lower value to a higher one, by a step above 0"), mend=mend)
        numbers = [first + index * step for index in range(min(int((last - first) / step), MOST_VALUES) + 1)]
    elif all(re.fullmatch(_NUMBER, part) for part in re.split("[,，]", written)):
        numbers = sorted({Decimal(part.strip()) for part in re.split("[,，]", written)})
    else:
        raise ChronosError(msg("--sweep needs a setting, an equals sign and the values to try"), mend=mend)
    if len(numbers) > MOST_VALUES:
        raise ChronosError(
            msg("--sweep tries {limit} values at most", limit=MOST_VALUES), mend=msg("use a larger step")
        )
    return [plain_number(float(number)) for number in numbers]


def _owner(pack: Pack, setting: str) -> tuple[str, Section, list[str]]:
    """The longest id that the setting starts with, its file, and the keys after it."""
    forms = pack.forms
    registries: list[Any] = [*((forms.forms, forms.skills, forms.weapons) if forms else ()), pack.controllers]
    sources = {name: record.source for registry in registries for name, record in registry.items()}
    name = max((name for name in sources if setting.startswith(f"{name}.")), key=len, default=None)
    if name is None:
        closest = suggest(setting.partition(".")[0], sources)
        message = msg(
            '"{setting}" does not start with the id of a controller, weapon or skill, and a dot', setting=setting
        )
        raise ChronosError(message, mend=did_you_mean(closest) if closest else None)
    return name, sources[name], setting[len(name) + 1 :].split(".")


def _path_in(node: Any, keys: list[str], owner: str) -> tuple[list[str | int], float | None]:
    """With the number that is written there. Only the last key may be missing."""
    path: list[str | int] = []
    for position, key in enumerate(keys, 1):
        entries = dict(enumerate(node)) if isinstance(node, list) else node if isinstance(node, dict) else {}
        written = {str(each): each for each in entries}
        if key not in written and (position < len(keys) or not isinstance(node, dict) or not key):
            closest = suggest(key, written)
            mend = (
                did_you_mean(closest) if closest else msg("an inherited state is swept in the controller that has it")
            )
            message = msg('the file of "{name}" has no "{path}"', name=owner, path=".".join(keys[:position]))
            raise ChronosError(message, mend=mend)
        path.append(written.get(key, key))
        node = entries.get(path[-1])
    if isinstance(node, dict | list):
        inside = list(node) if isinstance(node, dict) else list(range(len(node)))
        message = msg('"{path}" is not one value', path=".".join(keys))
        raise ChronosError(message, mend=msg("add a dot and one of: {keys}", keys=inside))
    return path, node if isinstance(node, int | float) and not isinstance(node, bool) else None


def _item_variants(
    files: PackFiles, settings: Settings, name: str, fact: str, values: list[float]
) -> Iterator[Variant]:
    for value in values:
        refusal = None if value > 0 else msg("it must be above 0")
        yield Variant(value, files, settings._replace(items={WeaponName("controller", name): {fact: value}}), refusal)
