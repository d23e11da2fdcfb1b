"""The potion effects that scripts name."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import respelt, suggest
from chronos_cli.game.potions import OLD_NAMES, POTIONS, bare_potion, canonical_potion
from chronos_cli.game.server_functions import SELF
from chronos_cli.rules.engine.rule import semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.state_calls import written_text

_TAKE_A_POTION = {name for name, entry in SELF.entries.items() if "PotionEffect" in name and entry.params}


@semantic_rule("unknown-potion", Severity.WARNING, msg("the call does nothing, and the server does not say so"))
def unknown_potion(meaning: Meaning) -> Iterator[Finding]:
    """A script names a potion effect that no version of Minecraft has.

    The names are those of Bukkit's `PotionEffectType`, old or new: `SLOW` and `SLOWNESS` are both accepted. Capital
    letters do not count, and `minecraft:` may stand in front.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              haste: {expression: "self.addPotionEffect('SPEEED', 60, 1)"}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              haste: {expression: "self.addPotionEffect('SPEED', 60, 1)"}
    """
    for site in meaning.sites:
        for call in site.usage.calls if site.side == "server" else ():
            if call.name not in _TAKE_A_POTION or call.receiver is None or not call.arguments:
                continue
            argument = call.arguments[0]
            if (name := written_text(argument)) is not None and canonical_potion(name) is None:
                yield Finding(
                    site.script.span_of(argument.start, argument.end),
                    msg('there is no potion effect "{name}"', name=name),
                    msg('write the English id of an effect, such as "SPEED", "SLOWNESS" or "STRENGTH"'),
                    _meant(name),
                )


def _meant(name: str) -> str | None:
    """Spelt in the manner of the wrong name."""
    meant = suggest(bare_potion(name), [*POTIONS, *OLD_NAMES])
    if meant and bare_potion(name) != name.lower():
        return respelt(meant, f"minecraft:{canonical_potion(meant)}")
    return meant if meant is None or name.islower() else respelt(meant, meant.upper())


RULES = (unknown_potion,)
