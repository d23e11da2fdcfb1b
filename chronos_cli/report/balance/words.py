"""The figures in words, as every format for people shows them. Nothing here is escaped yet."""

from collections.abc import Iterator, Sequence

from chronos_cli.analysis.balance.bounds import Check
from chronos_cli.analysis.balance.figures import Balance, Dodge, Doubts
from chronos_cli.analysis.balance.readings import FigureName, Reading
from chronos_cli.analysis.balance.replay import merged
from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, msg, show_number, tr
from chronos_cli.bots.duel import HEALTH
from chronos_cli.bots.rotation.search import DUMMY_DISTANCE

MARK = "*"


def assumptions(balance: Balance) -> dict[str, Message]:
    """What the arena, and each kind of figure that was measured, takes for granted."""
    settings, server = balance.settings, balance.server
    found = {
        "arena": msg(
            "On a flat floor, without armour; immunity = {immunity} ticks, attack_strength = {strength}, "
            "knockback = {knockback}.",
            immunity=server.immunity,
            strength=server.attack_strength,
            knockback=server.knockback,
        ),
        "rotation": msg(
            "The most damage found in {seconds} s, with perfect timing and no walking, on a dummy {distance} blocks "
            "ahead that cannot move or die. One that is not proved best may be beaten.",
            seconds=settings.seconds,
            distance=DUMMY_DISTANCE,
        ),
        "lost": msg("What weak blows and damage immunity take from the rotation's damage at full strength."),
        "reach": msg(
            "Each move is played alone, from rest. Reach is the farthest dummy straight ahead that it hits, and "
            "travel is how far it carries the player, in blocks."
        ),
        "advantage": msg(
            "Advantage is in ticks: above 0, the attacker can act first after the hit. The next move of a combo is "
            "not counted. In brackets is the victim's quickest move that lands before the attacker can act."
        ),
    }
    bots = {"bot": settings.bot, "ping": settings.ping, "health": HEALTH}
    if balance.matchups:
        found["matchups"] = msg(
            'Both sides are "{bot}" bots with {health} health and a ping of {ping} ms; people may play otherwise. '
            "After a minute it is a draw. The share is of the decided duels, with its 95% interval.",
            **bots,
        )
    if balance.mobs:
        found["mobs"] = msg(
            'The player is a "{bot}" bot with {health} health and a ping of {ping} ms. After a minute it is a draw.',
            **bots,
        )
        found["dodges"] = msg("Each dodge is tried on every tick before the skill hits, standing beside the mob.")
    return found


def all_doubts(balance: Balance) -> Doubts:
    return merged(
        *(each.rotation.doubts for each in balance.weapons),
        *(it.doubts for each in balance.weapons for move in each.moves for it in move.advantage),
        *(each.score.doubts for each in balance.matchups),
        *(each.score.doubts for each in balance.mobs),
        *(dodge.doubts for each in balance.mobs for dodge in each.dodges),
    )


def marked(text: object, doubts: object) -> str:
    return f"{text}{MARK if doubts else ''}"


def number(value: float) -> str:
    return show_number(round(value, 2))


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def percent(share: float) -> str:
    return f"{share:.0%}"


def interval(ends: tuple[float, float]) -> str:
    return f"{ends[0]:.0%}..{ends[1]:.0%}"


def name_of(opponent: WeaponName | str | None) -> str:
    return opponent.id if isinstance(opponent, WeaponName) else opponent or ""


def figure_name(figure: FigureName) -> Message:
    quantity = {
        "damage": msg("damage"),
        "dps": msg("DPS"),
        "lost_to_immunity": msg("lost to immunity"),
        "lost_to_strength": msg("lost to weak blows"),
        "reach": msg("reach"),
        "travel": msg("travel"),
        "advantage": msg("advantage"),
        "win_share": msg("share of wins"),
        "seconds_to_kill": msg("seconds to kill"),
        "dodge_ticks": msg("ticks to dodge in"),
    }[figure.quantity]
    owner = " ".join(filter(None, (figure.weapon.id, figure.move)))
    if figure.against is None:
        return msg("{label}: {what}", label=owner, what=quantity)
    return msg("{owner} against {other}: {what}", owner=owner, other=name_of(figure.against), what=quantity)


def reading_text(reading: Reading | None) -> str:
    if reading is None:
        return "-"
    return marked(percent(reading.value) if reading.interval else number(reading.value), reading.doubtful)


def check_sentence(check: Check) -> Message:
    """For a bound that is broken, or not sure to hold."""
    reading, value = check.reading, reading_text(check.reading)
    if reading and reading.interval:
        value += f" ({interval(reading.interval)})"
    parts = {"figure": figure_name(check.figure), "value": value, "key": check.key, "limit": check.limit}
    if check.verdict == "broken":
        return msg("{figure} is {value}, which breaks {key} = {limit}", **parts)
    if reading and reading.doubtful:
        why = msg("it rests on something that is not simulated")
    else:
        why = msg("the rotation is not proved best") if check.figure.quantity == "dps" else msg("play more duels")
    return msg("{figure} is {value}; {key} = {limit} is not sure: {why}", **parts, why=why)


def dodge_sentence(dodge: Dodge) -> Message:
    if dodge.avoidable is None:
        return msg("unknown: it dealt no damage in the trial")
    if not dodge.avoidable:
        return msg("no")
    parts = {"move": dodge.move, "ms": list(_stretches(dodge.lead))}
    if dodge.still_controlled:
        return msg('only its damage: "{move}" {ms} ms before it hits', **parts)
    return msg('yes: "{move}" {ms} ms before it hits', **parts)


def _stretches(ticks: Sequence[int]) -> Iterator[str]:
    firsts, lasts = ([tick * TICK_MS for tick in ticks if tick + side not in ticks] for side in (-1, 1))
    return (f"{first}..{last}" if last > first else str(first) for first, last in zip(firsts, lasts, strict=True))


def proof(proved: bool) -> str:
    return tr("proved best") if proved else tr("best found")
