"""The base of every value whose methods are written in Python."""

from chronos_cli.aria.runtime.machine import Machine
from chronos_cli.aria.values import Opaque, Value


class HostObject(Opaque):
    """Something with methods. It may be kept in a variable, so it finds its world through `machine.host`."""

    __slots__ = ()

    def call(self, machine: Machine, method: str, args: list[Value]) -> Value:
        raise NotImplementedError

    def is_query(self, method: str) -> bool:
        """Whether the answer helps to explain a script's result."""
        return False
