"""A session with the bots that its script asks for."""

from collections.abc import Mapping

from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.session import Session


def start_session(pack: Pack, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> Session:
    session = Session(pack, scenario, reloads)
    if any(actor.settings.bot for actor in session.world.played):
        from chronos_cli.bots.bot import bots_of

        session.pilots += bots_of(pack, session.world)
    return session
