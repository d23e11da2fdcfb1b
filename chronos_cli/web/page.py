"""The page, and every word that it says itself. Its scripts fill in the `{fields}`."""

from chronos_cli.base.message import tr
from chronos_cli.play.lineup import BOTS, MOST_PING_MS
from chronos_cli.play.match import LONGEST_MS, SPEEDS
from chronos_cli.play.round import REWIND_SECONDS
from chronos_cli.report.pages.offline import render_offline
from chronos_cli.report.playback.terms import TERMS
from chronos_cli.web.messages import REPLACED


def render_page() -> str:
    windows = [*((kind, str(word)) for kind, word in TERMS["window"].items()), ("hit_box", tr("hit box"))]
    shared = {"terms": {"window": windows}, "longestMs": LONGEST_MS, "replacedCode": REPLACED}
    values = {"bots": BOTS, "speeds": SPEEDS, "most_ping": MOST_PING_MS, "rewind_seconds": REWIND_SECONDS}
    return render_offline("play", _words(), shared, **values)


def _words() -> dict[str, str]:
    return {
        "language": tr("en"),
        "title": tr("chronos play"),
        "needsScripts": tr("this page needs JavaScript"),
        "you": tr("You"),
        "opponent": tr("Opponent"),
        "bot": tr("Bot"),
        "ping": tr("Ping"),
        "controller": tr("Controllers"),
        "profession": tr("Professions"),
        "form": tr("Forms"),
        "mob": tr("MythicMobs mobs"),
        "dummy": tr("Training dummy"),
        "mash": tr("easy (mash)"),
        "pressure": tr("hard (pressure)"),
        "react": tr("expert (react)"),
        "behind": tr("From behind"),
        "above": tr("From above"),
        "noWebGl": tr("This browser has no WebGL, so the fight is seen from above"),
        "lockOn": tr("Always face the opponent"),
        "mouse": tr("mouse"),
        "turn": tr("turn"),
        "freeMouse": tr("free the mouse"),
        "play": tr("play"),
        "pause": tr("pause"),
        "speed": tr("speed"),
        "previousTick": tr("previous tick"),
        "nextTick": tr("next tick"),
        "rewind": tr("Rewind, up to {seconds} seconds"),
        "clock": tr("{seconds} s · tick {tick}"),
        "restart": tr("Restart"),
        "keep": tr("Keep as a test"),
        "takeOver": tr("Take over"),
        "replaying": tr("Replaying {script}"),
        "clickToFight": tr("Click to fight"),
        "clickToWatch": tr("Click to watch"),
        "saveHint": tr("Save a file of the pack, and the fight uses it at once"),
        "starting": tr("Getting ready…"),
        "startingHint": tr("The harder bots first take a moment to learn their weapon"),
        "paused": tr("Paused"),
        "won": tr("You win"),
        "lost": tr("Knocked out"),
        "rematch": tr("Rematch"),
        "gone": tr("The server is gone"),
        "goneHint": tr('Run "chronos play" again, and open the address that it prints'),
        "replaced": tr("The fight has moved to another tab"),
        "comeBack": tr("Play here"),
        "broken": tr("The saved files have errors. The last good pack is still in play."),
        "move": tr("Move"),
        "next": tr("Next"),
        "queued": tr("queued"),
        "duration": tr("duration"),
        "executes": tr("hits and steps"),
        "byScript": tr("a script sets it"),
        "dragHint": tr("Drag an edge or a mark, and try it at once"),
        "ms": tr("{ms} ms"),
        "was": tr("{ms} ms (the file has {saved})"),
        "save": tr("Save…"),
        "saveCount": tr("Save ({count})…"),
        "discard": tr("Undo changes"),
        "saveTitle": tr("Write these changes?"),
        "write": tr("Save"),
        "cancel": tr("Cancel"),
        "dodged": tr("dodged"),
        "immune": tr("immune"),
        "combo": tr("{count} hits · {damage} damage"),
    }
