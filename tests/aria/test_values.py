"""The size of a script's value."""

import pytest

from chronos_cli.aria.errors import AriaStopError
from chronos_cli.aria.values import ITEM_SIZE, MAX_SIZE, weigh


def test_a_flat_list_of_numbers_has_the_same_limit_as_any_other():
    most = [1.0] * (MAX_SIZE // ITEM_SIZE)
    assert weigh(most) == MAX_SIZE
    with pytest.raises(AriaStopError):
        weigh([*most, 1.0])
