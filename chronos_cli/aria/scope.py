"""The variables that are kept between runs of a script."""

from typing import Any

from chronos_cli.aria.values import Value, clone

_MASK = 2**64 - 1


class Engine:
    """What all contexts share. `random_state` is the whole of the generator."""

    __slots__ = ("random_state", "running", "stores")

    def __init__(self, random_state: int, stores: dict[str, dict[str, Value]]) -> None:
        self.random_state = random_state
        self.stores = stores
        # The machine now running a script: a host function may start another script from inside it.
        self.running: Any = None

    def random_bits(self) -> int:
        """The next 64 bits of SplitMix64."""
        bits = self.random_state = (self.random_state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return bits ^ bits >> 31


class Scope:
    """One context. `variables` are its `var.` ones, and `now_ms` is the simulated time, which the host sets."""

    __slots__ = ("engine", "now_ms", "variables")

    def __init__(self, seed: int = 0, *, engine: Engine | None = None, now_ms: float = 0) -> None:
        self.engine = engine or Engine(seed & _MASK, {"global": {}, "server": {}, "client": {}})
        self.variables: dict[str, Value] = {}
        self.now_ms = now_ms

    def fresh(self) -> "Scope":
        """A context with no `var.` variables, on the same engine."""
        return Scope(engine=self.engine, now_ms=self.now_ms)

    def copy(self, copies: dict[int, Any] | None = None) -> "Scope":
        """An independent twin. Scopes that share an engine still do if they are copied with one `copies` dict."""
        copies = {} if copies is None else copies
        engine = self.engine
        if id(engine) not in copies:
            stores = {name: clone(store, copies) for name, store in engine.stores.items()}
            copies[id(engine)] = Engine(engine.random_state, stores)
        twin = Scope(engine=copies[id(engine)], now_ms=self.now_ms)
        twin.variables = clone(self.variables, copies)
        return twin
