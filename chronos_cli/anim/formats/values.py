"""The numbers and Molang in a clip."""

from chronos_cli.anim.formats.json_file import JsonValue, as_number
from chronos_cli.anim.molang.compiler import Molang, MolangError
from chronos_cli.anim.molang.runtime import MolangCode
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import Message, msg, shortened

_QUOTED_CHARACTERS = 60


class ValueReader:
    """`typos` holds the mistakes that Blockbench lets pass: one for each text, at its first place."""

    def __init__(self, molang: Molang) -> None:
        self._molang = molang
        self.typos: dict[str, Finding] = {}

    def read(self, node: JsonValue) -> float | MolangCode:
        plain = as_number(node.value)
        if plain is not None:
            return plain
        if not isinstance(node.value, str):
            raise node.error(msg("a value must be a number of ordinary size, or Molang in double quotes"))
        try:
            code, _, typo = self._molang.compile(node.text())
        except MolangError as error:
            message = msg('"{value}" is not valid Molang, because {cause}', value=_quoted(node), cause=error.message)
            raise node.error(message) from None
        if typo:
            self.forgive(node, msg('the Molang "{value}" has a mistake: {cause}', value=_quoted(node), cause=typo))
        return code

    def forgive(self, node: JsonValue, message: Message) -> None:
        if node.text() not in self.typos:
            self.typos[node.text()] = node.error(message, msg("correct that value in Blockbench")).finding


def _quoted(node: JsonValue) -> str:
    return shortened(" ".join(node.text().split()), _QUOTED_CHARACTERS)
