"""The state of one run, its limits, and the functions that it calls."""

from collections.abc import Callable, Iterable, Mapping

from chronos_cli.aria.errors import AriaRuntimeError, AriaStopError
from chronos_cli.aria.host import HOST, Host
from chronos_cli.aria.number_range import NumberRange
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.values import ITEM_SIZE, Opaque, Value, check_size, clone, to_key, to_text, weigh
from chronos_cli.base.message import msg

MAX_STEPS = 100_000
MAX_CALL_DEPTH = 512
MAX_READS = 100
CHARACTERS_PER_STEP = 256
ITEMS_PER_STEP = 8

_NO_HOST = Host("host")


class Return(Exception):  # noqa: N818
    def __init__(self, value: Value) -> None:
        self.value = value


class Break(Exception):  # noqa: N818
    pass


class Next(Exception):  # noqa: N818
    pass


Code = Callable[["Machine"], Value]


class Function(Opaque):
    """It sees no bare names from outside, so its code is all there is to it."""

    __slots__ = ("code",)
    type_name = "function"

    def __init__(self, source: str, code: Code) -> None:
        super().__init__("function", source)
        self.code = code


class Machine:
    __slots__ = ("args", "depth", "grew", "locals", "names", "reads", "scope", "steps_left")

    def __init__(self, scope: Scope, names: Mapping[str, Value], reads: list[tuple[str, Value]] | None) -> None:
        self.scope = scope
        self.names = names
        self.reads = reads
        self.locals: dict[str, Value] = {}
        self.args: list[Value] = []
        self.steps_left = MAX_STEPS
        self.depth = 0
        # Whether a list or map may have gained anything, so that the stored ones must be weighed afterwards.
        self.grew = False

    @property
    def host(self) -> Host:
        host = self.names.get(HOST)
        return host if isinstance(host, Host) else _NO_HOST

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise AriaStopError(
                msg("the script was stopped after {limit} steps; look for a loop that never ends", limit=MAX_STEPS)
            )

    def reserve_text(self, length: int) -> None:
        """Call before building a string."""
        check_size(length)
        self.spend(length // CHARACTERS_PER_STEP)

    def reserve_items(self, present: int, added: int) -> None:
        """Call before building or enlarging a list or map."""
        check_size((present + added) * ITEM_SIZE)
        self.spend(added // ITEMS_PER_STEP)
        self.grew = True

    def visit(self, value: Value) -> None:
        """Call before walking the whole of a value."""
        if isinstance(value, (list, dict)):
            self.spend(1 + weigh(value) // (ITEM_SIZE * ITEMS_PER_STEP))
        elif isinstance(value, str):
            self.spend(len(value) // CHARACTERS_PER_STEP)

    def note(self, source: str, value: Value) -> None:
        """Add to `reads`. A list or map is noted as it is now, whatever the script does to it later."""
        if self.reads is not None and len(self.reads) < MAX_READS:
            try:
                weigh(value)
            except AriaStopError:
                return
            self.reads.append((source, clone(value, {}) if isinstance(value, (list, dict)) else value))

    def text(self, value: Value, *, short: bool = False) -> str:
        self.visit(value)
        return to_text(value, short=short)

    def key(self, value: Value) -> Value:
        self.visit(value)
        return to_key(value)

    def join(self, values: Iterable[Value], separator: str = "") -> str:
        pieces = []
        length = -len(separator)
        for value in values:
            pieces.append(self.text(value))
            length += len(pieces[-1]) + len(separator)
            check_size(length)
        self.reserve_text(max(length, 0))
        return separator.join(pieces)

    def items(self, value: Value) -> list[Value]:
        """What `...value` spreads to."""
        if isinstance(value, NumberRange):
            numbers: list[Value] = []
            for number in value:
                self.spend(1)
                numbers.append(number)
            return numbers
        return value if isinstance(value, list) else [value]

    def descend(self, levels: int) -> None:
        self.depth += levels
        if self.depth > MAX_CALL_DEPTH:
            raise AriaStopError(msg("the script was stopped because it keeps calling itself without end"))

    def call(self, function: Value, args: list[Value]) -> Value:
        if not isinstance(function, Function):
            if args:
                raise AriaRuntimeError(msg("this is not a function, so it cannot be given arguments"))
            return function
        self.spend(1)
        self.descend(1)
        outer = self.locals, self.args
        self.locals, self.args = {}, args
        try:
            return function.code(self)
        except Return as done:
            return done.value
        except (Break, Next):
            return None
        finally:
            self.locals, self.args = outer
            self.depth -= 1


def never_run(construct: str) -> AriaStopError:
    return AriaStopError(msg('the script uses "{construct}", which the simulator never runs', construct=construct))
