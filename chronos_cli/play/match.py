"""All that a player can ask of `chronos play`, and all that it has to show. Whoever runs it calls `tick`."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.pack.pack import Pack
from chronos_cli.play.hands import Hands
from chronos_cli.play.items import bare_hand_notices, item_table
from chronos_cli.play.keep import NeedsRestartError, kept_test
from chronos_cli.play.lineup import Choice, Lineup, first_lineup, lineup_of, opponents, players
from chronos_cli.play.live_session import LiveSession, Replay
from chronos_cli.play.picture import Wardrobe, hits_of, name_of
from chronos_cli.play.round import Round
from chronos_cli.play.stage import Stage
from chronos_cli.play.telling import Note, meters, next_moves, notes_of, running_move
from chronos_cli.play.workbench import Workbench

SPEEDS = (0.1, 0.25, 0.5, 1)
LONGEST_MS = 600_000
_MOST_UNSENT = 20

Item = TypeVar("Item")


class Match:
    """It stands still while it is `paused`, and while the player is `away` from the page."""

    def __init__(self, bench: Workbench, player: Choice | None = None, replay: Replay | None = None) -> None:
        self.bench, self.hands = bench, Hands()
        self.speed: float = 1
        self.paused, self.replaying, self.away = False, False, True
        self._wardrobe = Wardrobe()
        self._notes: deque[Note] = deque(maxlen=_MOST_UNSENT)
        self._hits: deque[dict[str, Any]] = deque(maxlen=_MOST_UNSENT)
        self._told: set[str] = set()
        self._stages = 0
        self._fresh: tuple[Pack, Mapping[str, Any], LiveSession] | None = None
        self._sent_stage: Stage | None = None
        self._sent_costumes: set[int] = set()
        self._start(lineup_of(replay.scenario) if replay else first_lineup(bench.pack, player), replay)

    @property
    def is_running(self) -> bool:
        return not (self.paused or self.away or (self.round.is_over and not self.replaying))

    def tick(self) -> None:
        player = self.round.session.player
        elapsed = player.server.runner.elapsed if player.server else 0
        if self.replaying:
            self.hands.forget()
        self.round.advance(self.bench.pack, None if self.replaying else self.hands.steps(player, self.stage.bindings))
        frame = self.round.frame
        self._notes += notes_of(frame, elapsed, {} if self.replay else self._names())
        self._hits += hits_of(self.round.session.world, frame)
        if self.replay and self.replaying and frame.tick == self.replay.scenario.last_tick:
            self.paused = True
            self._say(msg("the script ends here"))

    def welcome(self) -> None:
        """A new page has nothing yet, and no key down."""
        self._sent_stage, self._sent_costumes, self._told = None, set(), set()
        self.hands.turned = self.hands.taken = 0
        self.set_away(True)

    def news(self) -> Iterator[dict[str, Any]]:
        """What the page lacks, and then the frame."""
        session, frame = self.round.session, self.round.frame
        if frame.controller != self.stage.controller:
            self._restage()
        picture, wardrobe = self._wardrobe.picture(session.posed, frame, self._names()), self._wardrobe
        costumes = [each for each in (wardrobe.plain, *wardrobe.worn.values()) if each.drawing]
        news: list[dict[str, Any]] = [
            {"type": "model", "number": each.number, "drawing": each.drawing}
            for each in costumes
            if each.number not in self._sent_costumes
        ]
        self._sent_costumes = {each.number for each in costumes}
        if self._sent_stage is not self.stage:
            self._sent_stage = self.stage
            news.append(self.stage.to_json(self.lineup, self.replay.scenario.file if self.replay else None))
        notices = [*session.notices, *(each.fault.message for each in wardrobe.worn.values() if each.fault)]
        # A script gives its own damage. And a note fades, so it waits for the player.
        if not (self.replay or self.away):
            notices += bare_hand_notices(self.bench.pack, session.world)
        for notice in (*notices, *(session.posed.notices.values() if wardrobe.worn else ())):
            if str(notice) not in self._told:
                self._told.add(str(notice))
                self._say(notice)
        news.append({"type": "frame", "models": sorted(self._sent_costumes), **picture, **self._dashboard()})
        return iter(news)

    @contextmanager
    def telling_errors(self) -> Iterator[None]:
        """The match goes on, and the player reads why it could not do as asked."""
        try:
            yield
        except ChronosError as error:
            text = msg("{why}: {fix}", why=error.message, fix=error.mend) if error.mend else error.message
            self._notes.append(Note("restart" if isinstance(error, NeedsRestartError) else "error", text))
            self._sent_stage = None

    def key(self, code: str, down: bool) -> None:
        if not down:
            self.hands.release(code)
        elif code in self.stage.codes and not self.away:
            self.take_over()
            self.hands.press(code)

    def turn(self, degrees: float) -> None:
        """In all, since the page was opened."""
        self.hands.turned = degrees

    def lock_on(self, on: bool) -> None:
        self.hands.locked_on = on

    def set_away(self, away: bool) -> None:
        self.away = away
        if away:
            self.hands.release_all()

    def pause(self, paused: bool) -> None:
        self.paused = paused

    def set_speed(self, speed: float) -> None:
        self.speed = speed

    def step(self) -> None:
        self.paused = True
        self.tick()

    def seek(self, tick: int) -> None:
        self.paused = True
        self.round.seek(tick)
        self.hands.forget()

    def take_over(self) -> None:
        if self.replaying:
            self.replaying = False
            self.hands.forget()

    def restart(self) -> None:
        self._start(self.lineup, self.replay)

    def choose(self, stage: int, player: int, opponent: int, bot: str, ping: int) -> None:
        self._need_stage(stage)
        self._fresh = None
        self._start(Lineup(_at(self.stage.players, player), _at(self.stage.opponents, opponent), bot, ping), None)

    def reread(self) -> None:
        """A file was saved."""
        saved, errors = self.bench.saved, self.bench.errors
        for message in self.bench.reread():
            self._say(message)
        if self.bench.saved is not saved:
            self._say(msg("the pack is reloaded"))
        if self.bench.saved is not saved or self.bench.errors != errors:
            self._restage()
        pack, lineup = self.bench.pack, self.lineup
        if not self.replay and (lineup.player not in players(pack) or lineup.opponent not in opponents(pack)):
            self._start(first_lineup(pack, lineup.player if lineup.player in players(pack) else None), None)
        elif why := self._beyond_a_reload(saved, pack):
            self.restart()
            self._say(why)

    def tune(self, stage: int, handle: int, ms: int) -> None:
        self._need_stage(stage)
        self.bench.tune(_at(self.stage.handles, handle), ms)
        self._restage()

    def discard(self) -> None:
        self.bench.discard()
        self._restage()

    def save(self, stage: int) -> None:
        """Writes the diff that this stage showed, and no other."""
        self._need_stage(stage)
        files = [change.file for change in self.bench.changes]
        self.bench.save()
        self._restage()
        if files:
            self._say(msg("saved {files}", files=files), "done")

    def keep(self) -> None:
        if self.bench.tunings or self.bench.errors:
            raise ChronosError(
                msg("a test plays the saved files, so first save or undo your changes, and fix any errors")
            )
        test, is_whole = kept_test(self.round, self.bench.saved.root)
        self.bench.write([test])
        part = msg("kept as {file}, from where the pack last changed", file=test.file)
        self._say(msg("kept as {file}", file=test.file) if is_whole else part, "done")

    def _start(self, lineup: Lineup, replay: Replay | None) -> None:
        pack = self.bench.pack
        settings = replay.settings if replay else lineup.settings(pack)
        # A bot takes a moment to learn its weapon, so a rematch starts from a copy.
        if self._fresh is None or self._fresh[0] is not pack or self._fresh[1] != settings:
            self._fresh = pack, settings, LiveSession(settings, pack, replay)
        self.round = Round(settings, self._fresh[2].copy(), pack)
        self.lineup, self.replay, self.replaying, self.paused = lineup, replay, replay is not None, False
        self.hands.forget()
        self._restage()

    def _beyond_a_reload(self, old: Pack, new: Pack) -> Message | None:
        """The arena's rules, the items and the mobs are set up when a round starts."""
        if old.config.server != new.config.server or item_table(old) != item_table(new):
            return msg("the arena or an item has changed in chronos.toml, so the round starts again")
        mobs = [entrant.mob.text for entrant in self.round.session.player.settings.entrants.values() if entrant.mob]
        if any(_mob_texts(old, mob) != _mob_texts(new, mob) for mob in mobs):
            return msg("the mob's file has changed, so the round starts again")
        return None

    def _names(self) -> dict[str, str]:
        world = self.round.session.world
        return {name: name_of(world, actor, self.replay is not None) for name, actor in world.actors.items()}

    def _restage(self) -> None:
        self._stages += 1
        self.stage = Stage(self._stages, self.bench, self.round.session.player)

    def _need_stage(self, number: int) -> None:
        if number != self.stage.number:
            raise ChronosError(msg("the pack has changed meanwhile, so nothing was done"))

    def _say(self, message: Message, kind: str = "info") -> None:
        self._notes.append(Note(kind, message))

    def _dashboard(self) -> dict[str, Any]:
        played, frame = self.round, self.round.frame
        player = played.session.world.copy().player
        notes, hits = [note.to_json() for note in self._notes], list(self._hits)
        self._notes.clear()
        self._hits.clear()
        return {
            "tick": frame.tick,
            "span": played.span,
            "move": running_move(player, frame),
            "next": next_moves(player, self.stage.bindings),
            "meters": list(meters(player, frame)),
            "notes": notes,
            "hits": hits,
            "turned": self.hands.taken,
            "result": ("won" if frame.health > 0 else "lost") if played.is_decided else None,
            "over": played.is_over and not self.replaying,
            "running": self.is_running,
            "paused": self.paused,
            "speed": self.speed,
            "replaying": self.replaying,
        }


def _mob_texts(pack: Pack, mob: str) -> list[str]:
    files = {entry.span.file for entry in pack.mythic.mobs.get(mob, ())} if pack.mythic else set()
    return [each.text.content for each in pack.all_documents if each.text.file in files]


def _at(items: Sequence[Item], position: int) -> Item:
    if position >= len(items):
        raise ChronosError(msg("this value is no longer in the pack"))
    return items[position]
