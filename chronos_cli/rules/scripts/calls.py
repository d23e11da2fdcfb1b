"""The functions that scripts call."""

from collections.abc import Iterator

from chronos_cli.aria.library.catalogue import methods_of
from chronos_cli.aria.signature import Signature
from chronos_cli.aria.usage import Call
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import Message, counted, msg
from chronos_cli.base.suggest import suggest
from chronos_cli.game.binding import Declared, declared_signature
from chronos_cli.game.functions import signatures
from chronos_cli.rules.engine.rule import semantic_rule
from chronos_cli.semantics.follow_on import setting_in_doubt
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.receivers import Receiver, receivers
from chronos_cli.semantics.script_sites import Site

_SPELL_OR_DECLARE = msg("check its spelling; if another plugin adds it, declare it under [functions] in chronos.toml")


@semantic_rule(
    "wrong-argument-count", Severity.ERROR, msg("the call does not do what it says, and the server logs nothing")
)
def wrong_argument_count(meaning: Meaning) -> Iterator[Finding]:
    """A function is given too few or too many arguments.

    The server finds a function by its name and its number of arguments, and does nothing if there is none. It gives no
    warning. This also checks calls on the entities that a selector finds, and the functions declared under
    `[functions]` in `chronos.toml`.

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
              leap: {expression: self.dash(1.2)}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              leap: {expression: "self.dash(1.2, 0)"}
    """
    declared = meaning.pack.config.functions
    for site in meaning.sites:
        for call in site.usage.calls:
            wanted = _signature(site, call, declared)
            if wanted and not call.spread and not wanted.accepts(len(call.arguments)) and not _is_own(site, call):
                mend = msg("write {function}({params})", function=_full_name(call), params=", ".join(wanted.params))
                yield Finding(site.script.span_of(call.start, call.call_end), _miscounted(call, wanted), mend)


@semantic_rule(
    "unknown-function", Severity.WARNING, msg("the call does nothing, unless another plugin adds this function")
)
def unknown_function(meaning: Meaning) -> Iterator[Finding]:
    """A script calls a function that `self`, a known namespace, or what a selector gives does not have.

    Capital letters count, and a function of the player needs `self.` in front. Other plugins can add functions:
    declare those under `[functions]` in `chronos.toml`, as in `"self.takeMana" = ["amount"]`.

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
              shout: {expression: self.sendMesage('Ha!')}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              shout: {expression: self.sendMessage('Ha!')}
    """
    config = meaning.pack.config
    if setting_in_doubt(config, "functions"):
        return
    for site in meaning.sites:
        for call in site.usage.calls:
            known = signatures(site.side, call.receiver)
            if known is None:
                yield from _call_on_selected(site, call, config.functions)
            if known is None or call.name in known or _full_name(call) in config.functions or _is_own(site, call):
                continue
            if call.receiver is None:
                yield from _bare_call(site, call)
                continue
            declared = [name.partition(".")[2] for name in config.functions if name.startswith(f"{call.receiver}.")]
            message = msg('"{receiver}" has no function "{function}"', receiver=call.receiver, function=call.name)
            span = site.script.span_of(call.start, call.end)
            yield Finding(span, message, _SPELL_OR_DECLARE, suggest(call.name, [*known, *declared]))


def _full_name(call: Call) -> str:
    return call.name if call.receiver is None else f"{call.receiver}.{call.name}"


def _signature(site: Site, call: Call, declared: Declared) -> Signature | None:
    if declared and _full_name(call) in declared:
        return declared_signature(declared[_full_name(call)])
    known = signatures(site.side, call.receiver)
    if known is None and _receiver(site, call) in (Receiver.PLAYER, Receiver.ENTITY):
        if f"self.{call.name}" in declared:
            return declared_signature(declared[f"self.{call.name}"])
        known = signatures(site.side, "self")
    return known.get(call.name) if known else None


def _receiver(site: Site, call: Call) -> Receiver | None:
    return receivers(site.script.program).get(call.start) if site.side == "server" and site.script.program else None


def _call_on_selected(site: Site, call: Call, declared: Declared) -> Iterator[Finding]:
    """An entity may be a player, so it has all that `self` has."""
    receiver = _receiver(site, call)
    if receiver is None or any(name.rpartition(".")[2] == call.name for name in declared):
        return
    of_entity = [*(signatures("server", "self") or ())]
    of_entity += [name.removeprefix("self.") for name in declared if name.startswith("self.")]
    known = list(methods_of([])) if receiver is Receiver.ENTITIES else of_entity
    if call.name in known:
        return
    span = site.script.span_of(call.start, call.end)
    if receiver is not Receiver.ENTITIES:
        message = msg('an entity has no function "{function}"', function=call.name)
        yield Finding(span, message, _SPELL_OR_DECLARE, suggest(call.name, known))
        return
    message = msg('this is a list of entities, and a list has no function "{function}"', function=call.name)
    if call.name in of_entity:
        yield Finding(span, message, msg('call it on each entity, inside "for (e in …)"'))
    else:
        yield Finding(span, message, _SPELL_OR_DECLARE, suggest(call.name, known))


def _is_own(site: Site, call: Call) -> bool:
    """Whether the script has taken a built-in name, such as `type`, for a value or a function of its own."""
    name = call.receiver or call.name
    if call.receiver and signatures(site.side, call.receiver) is None:
        return False
    return any(write.name == name and not (call.receiver and write.namespace) for write in site.usage.writes)


def _bare_call(site: Site, call: Call) -> Iterator[Finding]:
    """Any script may have stored a function of this name, so only a near miss of a built-in one is reported."""
    if call.name in (signatures(site.side, "self") or ()):
        meant: str | None = f"self.{call.name}"
    else:
        meant = next((name for name in signatures(site.side, None) or () if name.lower() == call.name.lower()), None)
    if meant:
        message = msg('there is no function "{name}"', name=call.name)
        yield Finding(site.script.span_of(call.start, call.end), message, msg('write "{name}"', name=meant), meant)


def _miscounted(call: Call, wanted: Signature) -> Message:
    values = {"function": _full_name(call), "given": len(call.arguments)}
    if wanted.most is None:
        return counted(
            '"{function}" takes at least {count} argument, but is given {given}',
            '"{function}" takes at least {count} arguments, but is given {given}',
            wanted.least,
            **values,
        )
    if wanted.least == wanted.most:
        return counted(
            '"{function}" takes {count} argument, but is given {given}',
            '"{function}" takes {count} arguments, but is given {given}',
            wanted.least,
            **values,
        )
    return msg(
        '"{function}" takes {least} to {most} arguments, but is given {given}',
        least=wanted.least,
        most=wanted.most,
        **values,
    )


RULES = (wrong_argument_count, unknown_function)
