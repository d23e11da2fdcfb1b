"""Chronos's own placeholders, in scripts and in a profession's triggers."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.game.placeholders import nearest_placeholder, unknown_placeholders
from chronos_cli.rules.engine.rule import semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.state_calls import written_text


@semantic_rule("unknown-placeholder", Severity.INFO, msg("nothing fills it in, so it stays as it is written"))
def unknown_placeholder(meaning: Meaning) -> Iterator[Finding]:
    """A placeholder begins with `%chronos_`, and Chronos does not have it.

    Chronos has `controller`, `state`, `state_group`, `in_state`, `charge_time`, `cooldown_GROUP`, `window_derive`,
    `window_cancel`, `window_invincible` and `window_super_armor`. The text given to `getPlaceholder` is checked, and
    the `papi` of a profession's triggers.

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
            conditions: {expression: "self.getPlaceholder('%chronos_in_stat%') == 'false'"}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            conditions: {expression: "self.getPlaceholder('%chronos_in_state%') == 'false'"}
    """
    for name, span in _unknown(meaning):
        message = msg('Chronos has no placeholder "{name}"', name=name)
        mend = msg('"chronos explain unknown-placeholder" lists those that it has')
        yield Finding(span, message, mend, nearest_placeholder(name))


def _unknown(meaning: Meaning) -> Iterator[tuple[str, Span]]:
    for site in meaning.sites:
        script = site.script
        for call in site.usage.calls if "chronos_" in script.text else ():
            for given in call.arguments[:1] if call.name == "getPlaceholder" else ():
                for name in unknown_placeholders(written_text(given) or ""):
                    at = script.text.find(name, given.start, given.end)
                    yield name, script.span_of(*((at, at + len(name)) if at >= 0 else (given.start, given.end)))
    for profession in meaning.pack.all_professions:
        for trigger in profession.router.triggers:
            for name in unknown_placeholders(trigger.source.text("papi") or ""):
                yield name, trigger.source.value_span("papi")


RULES = (unknown_placeholder,)
