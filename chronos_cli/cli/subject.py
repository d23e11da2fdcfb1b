"""Which controller, form or client machine a command is about."""

from collections.abc import Collection, Mapping

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg


def choose(asked: Mapping[str, str | None], known: Mapping[str, Collection[str]]) -> tuple[str, str]:
    """The option and the id; both mappings go by option. With none given, the first kind that the pack has decides."""
    given = [(option, name) for option, name in asked.items() if name is not None]
    if len(given) > 1:
        raise ChronosError(msg("give only one of {options}", options=[f"--{option}" for option in asked]))
    choices = [f"--{option} {name}" for option, names in known.items() for name in names]
    mend = msg("this pack has: {choices}", choices=choices) if choices else None
    if not given:
        option = next((option for option, names in known.items() if names), None)
        if option is None:
            raise ChronosError(msg("this pack has nothing for {options}", options=[f"--{option}" for option in asked]))
        if len(known[option]) > 1:
            raise ChronosError(msg("say which one to show"), mend=mend)
        return option, next(iter(known[option]))
    option, name = given[0]
    if name not in known[option]:
        from chronos_cli.base.suggest import did_you_mean, suggest

        missing = {
            "controller": msg('there is no controller "{name}"', name=name),
            "client": msg('there is no client machine "{name}"', name=name),
            "profession": msg('there is no profession "{name}"', name=name),
            "form": msg('there is no form "{name}"', name=name),
        }
        if closest := suggest(name, known[option]):
            mend = did_you_mean(closest)
        raise ChronosError(missing[option], mend=mend)
    return option, name
