"""Reads `chronos.toml`."""

from chronos_cli.base.diagnostic import Fault, Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.records.config import BalanceRules, Config, ControllerBalance, ServerRules
from chronos_cli.pack.schema.section import Name, Section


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
        balance=_balance(top.section("balance")),
        source=top,
        readable=readable,
    )


def read_server_rules(server: Section) -> ServerRules:
    return ServerRules(
        server.integer("immunity"), server.flag("attack_strength"), server.number("knockback"), server.number("radius")
    )


def _balance(balance: Section) -> BalanceRules:
    controllers = {
        name: ControllerBalance(
            Name(name, balance.section("controllers").key_span(name)),
            own.optional_number("attack_damage"),
            own.optional_number("attack_speed"),
            *_bounds(own, "min_dps", "max_dps"),
        )
        for name, own in balance.section("controllers").entries()
    }
    return BalanceRules(
        *_bounds(balance, "min_win_share", "max_win_share"),
        *_bounds(balance, "min_dps", "max_dps"),
        balance.integer("duels"),
        controllers,
    )


def _bounds(section: Section, low_key: str, high_key: str) -> tuple[float | None, float | None]:
    low, high = section.optional_number(low_key), section.optional_number(high_key)
    if low is not None and high is not None and low > high:
        message = msg('"{low}" is above "{high}", so no figure can meet both', low=low_key, high=high_key)
        section.reject(low_key, Fault("bad-value", Finding(section.value_span(low_key), message, msg("swap the two"))))
    return low, high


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
