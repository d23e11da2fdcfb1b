"""A clip's own weight, clock and delays, which both file formats spell alike."""

from collections.abc import Iterable

from chronos_cli.anim.formats.json_file import JsonValue, as_number
from chronos_cli.anim.formats.values import ValueReader
from chronos_cli.anim.model import ClipControls
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.molang.runtime import MolangCode, constant
from chronos_cli.base.message import Message


def read_controls(animation: JsonValue, molang: Molang, loops: bool, unposed: Iterable[Message] = ()) -> ClipControls:
    values = ValueReader(molang)
    weight, clock = (_code(animation[key], values) for key in ("blend_weight", "anim_time_update"))
    keys = ("start_delay", "loop_delay") if loops else ("start_delay",)
    delays = tuple(key for key in keys if _is_written(animation[key]) and as_number(animation[key].value) != 0)
    return ClipControls(weight, clock, delays, tuple(unposed), tuple(values.typos.values()))


def _is_written(node: JsonValue) -> bool:
    return node.value is not None and bool(str(node.value).strip())


def _code(node: JsonValue, values: ValueReader) -> MolangCode | None:
    if not _is_written(node):
        return None
    value = values.read(node)
    return constant(value) if isinstance(value, float) else value
