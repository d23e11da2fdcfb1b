"""`chronos.toml`."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.base.diagnostic import Severity
from chronos_cli.pack.schema.section import Name, Section


class Config(NamedTuple):
    model_folders: tuple[Name, ...]
    ignore: tuple[Name, ...]
    select: tuple[Name, ...]
    severities: Mapping[str, Severity]
    functions: Mapping[str, tuple[str, ...]]
    extended: bool
    current_client: bool
    source: Section

    def runs(self, rule: str) -> bool:
        """Whether `select` and `ignore` leave this rule switched on."""
        selected = not self.select or any(name.text == rule for name in self.select)
        return selected and all(name.text != rule for name in self.ignore)


def read_config(top: Section, readable: bool) -> Config:
    """A choice that could not be read counts as the laxer one, so that the pack is not blamed for it too."""
    severity = top.section("severity")
    return Config(
        model_folders=top.names("models"),
        ignore=top.names("ignore"),
        select=top.names("select"),
        severities={rule: Severity(severity.text(rule)) for rule in severity.written()},
        functions=_functions(top.section("functions")),
        extended=top.text("dialect") == "extended" or not readable or top.is_broken("dialect"),
        current_client=top.text("client_release") == "current" or not readable or top.is_broken("client_release"),
        source=top,
    )


def _functions(declared: Section) -> dict[str, tuple[str, ...]]:
    """Without its quotes, TOML reads `self.takeMana` as a table inside a table. It means the same."""
    functions: dict[str, tuple[str, ...]] = {}
    for name in declared.written():
        if isinstance(declared.value(name), dict):
            table = declared.section(name)
            functions |= {f"{name}.{inner}": table.texts(inner) for inner in table.written()}
        else:
            functions[name] = declared.texts(name)
    return functions
