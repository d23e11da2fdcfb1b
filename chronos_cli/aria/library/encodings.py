"""`crypto`, `json`, `serial` and `template`: values to text and back."""

import json
import re

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.library.native import Native, pure
from chronos_cli.aria.runtime.machine import ITEMS_PER_STEP, Machine
from chronos_cli.aria.values import Value, from_json, to_json
from chronos_cli.base.message import msg


def _digest(algorithm: str) -> Native:
    def behaviour(text: str) -> str:
        import hashlib

        return hashlib.new(algorithm, text.encode(errors="replace"), usedforsecurity=False).hexdigest()

    return pure("str:string", behaviour)


def _base64_encode(text: str) -> str:
    import base64

    return base64.b64encode(text.encode(errors="replace")).decode()


def _base64_decode(text: str) -> str:
    import base64

    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True).decode(errors="replace")
    except ValueError:
        raise AriaRuntimeError(msg("this text is not valid Base64")) from None


def _hash_code(machine: Machine, text: str) -> int:
    machine.spend(len(text) // ITEMS_PER_STEP)
    code = 0
    for unit in memoryview(text.encode("utf-16", errors="replace")).cast("H")[1:]:
        code = (code * 31 + unit) % 2**32
    return (code + 2**31) % 2**32 - 2**31


def random_uuid(machine: Machine) -> str:
    from uuid import UUID

    engine = machine.scope.engine
    return str(UUID(int=engine.random_bits() << 64 | engine.random_bits(), version=4))


def _parse(machine: Machine, text: str) -> Value:
    machine.spend(len(text) // (2 * ITEMS_PER_STEP))
    try:
        data = json.loads(text, parse_int=float)
        # An escape may spell half of a character, which no output could hold.
        value = from_json(json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace")))
    except (ValueError, RecursionError):
        raise AriaRuntimeError(msg("this text is not valid JSON")) from None
    machine.visit(value)
    return value


def _stringify(machine: Machine, value: Value, pretty: bool = False) -> str:
    machine.visit(value)
    separators = None if pretty else (",", ":")
    return json.dumps(to_json(value), ensure_ascii=False, indent=2 if pretty else None, separators=separators)


def _render(machine: Machine, template: str, data: dict[Value, Value]) -> str:
    pieces = re.findall(r"(\{\{|\}\}|\{([^{}]*)\}|[^{}]+|.)", template)
    machine.spend(len(pieces))
    return machine.join(
        data.get(key, piece) if key else piece[0] if piece in ("{{", "}}") else piece for piece, key in pieces
    )


CRYPTO = {
    **{algorithm: _digest(algorithm) for algorithm in ("md5", "sha1", "sha256", "sha512")},
    "base64Encode": pure("str:string", _base64_encode),
    "base64Decode": pure("str:string", _base64_decode),
    "uuid": Native("", random_uuid),
    "hashCode": Native("str:string", _hash_code),
}
JSON = {"parse": Native("str:string", _parse), "stringify": Native("value, pretty?:boolean", _stringify)}
# Aria's own bytes are of use only to `decode`, so JSON text stands in for them.
SERIAL = {"encode": Native("value", _stringify), "decode": Native("bytes:string", _parse)}
TEMPLATE = {"render": Native("template:string, data:map", _render)}
