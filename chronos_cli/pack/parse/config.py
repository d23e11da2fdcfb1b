"""Reads `chronos.toml`."""

from chronos_cli.base.diagnostic import Severity
from chronos_cli.pack.records.config import Config, ServerRules
from chronos_cli.pack.schema.section import Section


def read_config(top: Section, readable: bool) -> Config:
    """A choice that could not be read counts as the laxer one, so that the pack is not blamed for it too."""
    severity = top.section("severity")
    return Config(
        model_folders=top.names("models"),
        mythic_folder=None if top.value("mythic") is False or top.is_broken("mythic") else top.text("mythic"),
        baseline=top.text("baseline"),
        ignore=top.names("ignore"),
        select=top.names("select"),
        severities={rule: Severity(severity.text(rule)) for rule in severity.written()},
        functions=_functions(top.section("functions")),
        extended=top.text("dialect") == "extended" or not readable or top.is_broken("dialect"),
        current_client=top.text("client_release") == "current" or not readable or top.is_broken("client_release"),
        server=read_server_rules(top.section("server")),
        source=top,
    )


def read_server_rules(server: Section) -> ServerRules:
    return ServerRules(
        server.integer("immunity"), server.flag("attack_strength"), server.number("knockback"), server.number("radius")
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
