"""Times that were written in another unit than milliseconds."""

from collections.abc import Iterator

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.rule import rule
from chronos_cli.semantics.family import own_states


@rule("wrong-unit", Severity.WARNING, msg("it is over before the player can notice it"))
def wrong_unit(pack: Pack) -> Iterator[Finding]:
    """A `duration` or a cooldown is shorter than one tick.

    Both are in milliseconds: a second is 1000, and a tick is 50. A number above 0 and under 50 was probably meant as
    seconds or ticks.

    This also covers the duration of `ccs` in a MythicMobs line.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 0.6}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
    """
    for state in own_states(pack):
        for key, script in (("duration", state.duration), ("time", state.cooldown.time if state.cooldown else None)):
            if script is None or not (ms := script.constant) or isinstance(ms, bool) or not 0 < ms < TICK_MS:
                continue
            message = msg('"{key}" is in milliseconds, and {value} is less than one tick', key=key, value=f"{ms:g}")
            seconds = f"{ms * 1000:g}"
            if ms % 1:
                yield Finding(script.span, message, msg("if you meant seconds, write {ms}", ms=seconds), seconds)
            else:
                mend = msg(
                    "write {seconds} if you meant seconds, or {ticks} if you meant ticks",
                    seconds=seconds,
                    ticks=f"{ms * TICK_MS:g}",
                )
                yield Finding(script.span, message, mend)


RULES = (wrong_unit,)
