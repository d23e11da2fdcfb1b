import pytest

from chronos_cli.sim.state.copying import copy_of, stateful
from chronos_cli.sim.state.fields import Cosmetic, Deadline, Fixed, Serial
from chronos_cli.sim.state.keys import Keys


@stateful
class Purse:
    coins: dict[str, list[int]]
    prices: Fixed[dict[str, int]]
    log: Cosmetic[list[str]]
    due: Deadline[int]
    receipt: Serial[int]

    def __init__(self, due=0, receipt=1):
        self.coins, self.prices, self.log, self.due, self.receipt = {"gold": [1]}, {}, [], due, receipt


def test_a_copy_shares_only_what_is_marked():
    purse = Purse()
    twin = copy_of(purse)
    twin.coins["gold"].append(2)
    twin.log.append("paid")
    assert (purse.coins, purse.log) == ({"gold": [1]}, [])
    assert twin.prices is purse.prices


def test_a_key_holds_what_can_affect_play():
    keys, other = Keys(), Purse(due=300, receipt=9)
    other.log.append("paid")
    assert keys.of(Purse(due=100), 0) == keys.of(other, 200) != keys.of(other, 250)
    other.coins["gold"].append(2)
    assert keys.of(Purse(due=100), 0) != keys.of(other, 200)
    blind = Keys({(Purse, "coins"): None})
    assert blind.of(Purse(due=100), 0) == blind.of(other, 200)


def test_a_field_cannot_be_forgotten():
    @stateful
    class Bag:
        bytes_: bytearray

    with pytest.raises(AttributeError):
        Purse().undeclared = 1
    with pytest.raises(TypeError, match="how to copy"):
        copy_of(Bag())
    with pytest.raises(TypeError, match="no such fields"):
        Keys({(Purse, "renamed"): None})
