import pytest

from chronos_cli.game.potions import OLD_NAMES, POTIONS, canonical_potion


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("SLOW", "slowness"),
        ("Slowness", "slowness"),
        ("minecraft:slowness", "slowness"),
        ("MINECRAFT:INCREASE_DAMAGE", "strength"),
        ("SLOWNES", None),
        ("other:speed", None),
        ("", None),
    ],
)
def test_canonical_name(written, canonical):
    assert canonical_potion(written) == canonical


def test_every_old_name_stands_for_an_effect():
    assert set(OLD_NAMES.values()) <= set(POTIONS)
