"""How a script reaches the program that runs it."""

from chronos_cli.aria.values import Opaque, Value

# The key of the `Host` among a run's names. No script can spell it.
HOST = "<host>"


class Host(Opaque):
    """Hears what a script does beyond its own values. This one lets it all pass."""

    __slots__ = ()

    def effect(self, function: str, args: list[Value]) -> None:
        """`print` and its kin."""

    def not_modelled(self, function: str) -> None:
        """The script called something whose real answer or effect is unknown."""

    def call_declared(self, function: str, args: list[Value]) -> bool:
        """Call a function that the user has declared, such as `Mana.take`. False if there is none."""
        return False
