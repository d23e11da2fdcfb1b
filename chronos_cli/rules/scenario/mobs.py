"""Targets that name a MythicMobs mob."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario


def mob_faults(scenario: Scenario, pack: Pack) -> Iterator[Fault]:
    mobs = pack.mythic.mobs if pack.mythic else {}
    for mob in (entrant.mob for entrant in scenario.entrants.values()):
        if mob and mob.text not in mobs:
            message = msg('no MythicMobs file defines the mob "{mob}"', mob=mob.text)
            if pack.mythic:
                mend = msg('write the name of a mob from a file under "Mobs"')
            else:
                mend = msg('name the MythicMobs folder under "mythic" in chronos.toml')
            yield Fault("unknown-mythic-mob", Finding(mob.span, message, mend, suggest(mob.text, mobs)))
