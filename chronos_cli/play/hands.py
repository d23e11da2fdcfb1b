"""From the keys that are really down to the steps of a script."""

from collections.abc import Iterator, Sequence

from chronos_cli.game.space import wrapped
from chronos_cli.pack.records.steps.arena import Face, Walk
from chronos_cli.pack.records.steps.buttons import KeyDown, KeyUp, MouseDown, MouseUp, SendAction
from chronos_cli.pack.records.steps.general import SetFacts
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.play.keys import JUMP, MOUSE, SNEAK, SPRINT, SPRINTS, WAYS, Binding
from chronos_cli.sim.actor.actor import Actor

# As in Minecraft, a second press within 7 ticks starts a sprint.
_DOUBLE_TAP_TICKS = 7
# As in Minecraft, a held Space jumps again on landing, after 10 ticks at the soonest.
_JUMP_AGAIN_TICKS = 10
_MOST_WAITING = 64
# In blocks a tick. Outside the arena, walking is only this fact.
_WALKING_SPEED = 0.2159


class Hands:
    """Each tick brings the actor into line with the keys, so that none stays down after a rewind or a reload.

    `turned` is how far the mouse has turned in all, in degrees, and `taken` how much of that the body has had.
    """

    def __init__(self) -> None:
        self.turned = self.taken = 0.0
        self.locked_on = False
        self._down: set[str] = set()
        self._waiting: list[tuple[str, bool]] = []
        self._sprinting = False
        self._jumped_at = 0
        self._last_tap: tuple[str, int] = ("", 0)

    def press(self, code: str) -> None:
        if code not in self._down and len(self._waiting) + len(self._down) < _MOST_WAITING:
            self._down.add(code)
            self._waiting.append((code, True))

    def release(self, code: str) -> None:
        if code in self._down:
            self._down.remove(code)
            self._waiting.append((code, False))

    def release_all(self) -> None:
        for code in sorted(self._down):
            self.release(code)

    def forget(self) -> None:
        """Drops what no tick has taken yet."""
        self._waiting, self.taken = [], self.turned

    def steps(self, actor: Actor, bindings: Sequence[Binding]) -> list[Step]:
        """For the coming tick."""
        assert actor.controls
        held = set(actor.controls.buttons.down)
        steps = list(self._facing(actor))
        for code, down in self._waiting:
            steps += self._movement(actor, code) if down else ()
            steps += _buttons(actor, code, down, bindings, held)
        self._waiting = []
        steps += self._movement(actor, JUMP) if self._jumps_again(actor) else ()
        really = {("MOUSE", code) for code in self._down}
        really |= {("KEY", each.key_id) for each in bindings if each.key_id and each.code in self._down}
        steps += [MouseUp(button) if device == "MOUSE" else KeyUp(button) for device, button in sorted(held - really)]
        return [*steps, *self._stance(actor)]

    def _facing(self, actor: Actor) -> Iterator[Step]:
        by, self.taken = self.turned - self.taken, self.turned
        if actor.presence is None:
            return
        target = next((each for each in actor.targets.values() if each.health > 0), None) if self.locked_on else None
        by = target.angle if target else by
        if abs(by) >= 0.1:
            yield Face(None, round(wrapped(actor.presence.body.yaw + by), 1))

    def _jumps_again(self, actor: Actor) -> bool:
        can = actor.presence is not None and actor.facts.on_ground and "JUMP" not in actor.locks
        return JUMP in self._down and can and not 0 <= actor.world.tick - self._jumped_at < _JUMP_AGAIN_TICKS

    def _movement(self, actor: Actor, code: str) -> list[Step]:
        actions = {JUMP: ["JUMP"], SNEAK: ["SNEAK"]}.get(code, [])
        if code == JUMP:
            self._jumped_at = actor.world.tick
        elif code == SPRINT:
            actions = [action for way, action in SPRINTS.items() if way in self._down][:1]
        elif code in WAYS:
            (last, tick), self._last_tap = self._last_tap, (code, actor.world.tick)
            if SPRINT in self._down or (code == last and 0 <= actor.world.tick - tick <= _DOUBLE_TAP_TICKS):
                actions = [SPRINTS[code]]
        self._sprinting |= "SPRINT" in actions
        # Forms take no such input, but their body jumps.
        takes_all = actor.settings.form is None
        return [SendAction(action) for action in actions if takes_all or (action == "JUMP" and actor.presence)]

    def _stance(self, actor: Actor) -> Iterator[Step]:
        down = [way for code, way in WAYS.items() if code in self._down]
        ways = [way for way in down if all(Walk((way, other)).direction for other in down)]
        walk, sneaking = Walk(tuple(ways) or ("stop",)), SNEAK in self._down
        self._sprinting &= "forward" in ways and not sneaking
        facts: dict[str, object] = {"sneaking": sneaking, "sprinting": self._sprinting}
        if actor.presence is None:
            facts["speed"] = _WALKING_SPEED if ways else 0
        elif walk.direction != actor.presence.held:
            yield walk
        if changed := {fact: value for fact, value in facts.items() if getattr(actor.facts, fact) != value}:
            yield SetFacts(changed)


def _buttons(
    actor: Actor, code: str, down: bool, bindings: Sequence[Binding], held: set[tuple[str, str]]
) -> Iterator[Step]:
    """It keeps `held` as the actor will have it."""
    bound = [each for each in bindings if each.code == code]
    yield from (each.step for each in bound if each.step and down)
    buttons = [("KEY", each.key_id) for each in bound if each.key_id]
    if code in MOUSE and actor.settings.form is None:
        buttons.append(("MOUSE", code))
    for device, button in buttons:
        if down != ((device, button) in held):
            held ^= {(device, button)}
            yield ((MouseUp, MouseDown) if device == "MOUSE" else (KeyUp, KeyDown))[down](button)
