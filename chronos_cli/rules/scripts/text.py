"""Scripts that do not parse, or that parse as something other than was meant."""

import re
from collections.abc import Iterator

from chronos_cli.aria import syntax as s
from chronos_cli.aria.syntax import Pitfall, PitfallKind
from chronos_cli.aria.usage import Usage
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.script import Script
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.state_calls import written_text

_PLACEHOLDER = re.compile(r"%[A-Za-z][^%\s]*%")
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})
_ARIA_WORDS = {"and": "&&", "or": "||", "not": "!", "null": "none"}
_MAY_NOT_PARSE = msg("some releases of Aria skip this statement with no warning")

# What is wrong, how to fix it, and its effect.
_WORDING = {
    PitfallKind.ASSIGNMENT_IN_CONDITION: (
        msg('"=" in a condition changes the variable instead of comparing it'),
        msg('write "==" to compare'),
        msg("the condition gives the same answer whatever the variable held"),
    ),
    PitfallKind.MISSING_DOT: (
        msg('a variable is written with a dot, as in "var.combo"'),
        msg("join the name to this word with a dot"),
        msg("the value is lost as soon as this script ends"),
    ),
    PitfallKind.ELSE_IF: (msg('Aria has no "else if"'), msg('write "elif"'), _MAY_NOT_PARSE),
    PitfallKind.DOUBLE_PREFIX: (
        msg("Aria takes only one sign in front of a value"),
        msg('add brackets, as in "!(!x)"'),
        _MAY_NOT_PARSE,
    ),
    PitfallKind.NESTED_TERNARY: (
        msg('a "? :" inside another needs brackets'),
        msg("put the inner one in brackets"),
        _MAY_NOT_PARSE,
    ),
    PitfallKind.TRAILING_COMMA: (msg("there is a comma after the last item"), msg("remove it"), _MAY_NOT_PARSE),
    PitfallKind.OUTSIDE_GAME: (
        msg("this reaches outside the game, to the computer's files, the network or Java"),
        msg("remove it, unless you wrote it or trust whoever did"),
        msg("the script can do whatever the server or the game itself may do on that computer"),
    ),
}


@rule("script-syntax", Severity.ERROR, msg("the script is skipped, fully or partly, and may even freeze the server"))
def script_syntax(pack: Pack) -> list[Finding]:
    """A script is not valid Aria.

    Some releases drop the faulty statement with no warning and run the rest. Full-width punctuation outside a string
    is a common cause, and so is ` #` in an unquoted script, where YAML cuts the line off.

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
              leap: {expression: "self.dash(1.2，0)"}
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
    return []  # Found in loading: see `Pack.faults`.


@semantic_rule("suspicious-script", Severity.WARNING, msg("the script runs, but does not do what it seems to"))
def suspicious_script(meaning: Meaning) -> Iterator[Finding]:
    """A script is valid Aria, but probably does not mean what it says.

    `=` in a condition assigns. `and`, `or`, `not` and `null` are ordinary names, so `a and b` is three statements,
    of which only the last counts. `else if`, `!!x`, a nested `? :` and a trailing comma are not accepted by every
    release. `fs`, `net`, `Java`, `use` and `import` reach outside the game.

    Nothing fills in a `%placeholder%` inside a script: read it with `self.getPlaceholder`. A condition that is all
    inside a second pair of quotes is only text, and tests nothing.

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
            conditions: {expression: self.isSprinting() and self.isOnGround()}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            conditions: {expression: self.isSprinting() && self.isOnGround()}
    """
    for script, usage, _, is_condition, _ in meaning.sites:
        for doubt in usage.suspicious:
            yield _finding(script, doubt)
        if is_condition and (assigned := usage.assigned_result):
            yield _finding(script, Pitfall(PitfallKind.ASSIGNMENT_IN_CONDITION, assigned.start, assigned.end))
        result = script.program.result if script.program and is_condition else None
        if result and (isinstance(result, s.Template) or written_text(result) is not None):
            yield Finding(
                script.span_of(result.start, result.end),
                msg("this condition is only text, so it tests nothing"),
                msg("remove the quotes inside the script, or compare the text with something"),
            )
        if script.program and "%" in script.text:
            yield from _compared_placeholders(script, script.program, usage)


def _compared_placeholders(script: Script, program: s.Program, usage: Usage) -> Iterator[Finding]:
    for operands in map(_compared, s.walk(program.body)):
        for operand in operands:
            found = _PLACEHOLDER.search(written_text(operand) or "")
            if found and not _tests_an_answer(operands, found[0], usage):
                call = f"self.getPlaceholder({script.text[operand.start : operand.end]})"
                yield Finding(
                    script.span_of(operand.start, operand.end),
                    msg("{placeholder} is compared as plain text: nothing fills it in", placeholder=found[0]),
                    msg('write "{name}"', name=call),
                    effect=msg("the comparison gives the same answer for every player"),
                )


def _compared(node: s.Node) -> list[s.Node]:
    match node:
        case s.Binary() if node.operators[0] in _COMPARISONS:
            return node.operands
        case s.Switch():
            return [node.subject]
        case s.AccessChain(steps=[s.Member(name="equals" | "equalsIgnoreCase"), s.Arguments(items=[other])]):
            return [node.base, other]
    return []


def _tests_an_answer(operands: list[s.Node], placeholder: str, usage: Usage) -> bool:
    """A placeholder that no plugin knows comes back as it was written, and a script may look for that."""
    asked = (
        written_text(call.arguments[0]) for call in usage.calls if call.name == "getPlaceholder" and call.arguments
    )
    was_asked = any(name and placeholder.strip("%") in name for name in asked)
    return was_asked and any(not isinstance(operand, s.Literal) for operand in operands)


def _finding(script: Script, doubt: Pitfall) -> Finding:
    span = script.span_of(doubt.start, doubt.end)
    if doubt.kind is PitfallKind.FOREIGN_WORD:
        word = script.text[doubt.start : doubt.end]
        meant = _ARIA_WORDS[word]
        mend = msg('write "{name}"', name=meant)
        if word == "not":
            mend = msg('write "!", and put the script in quotes if it starts with it')
        return Finding(span, msg('"{word}" means nothing in Aria', word=word), mend, meant)
    message, mend, effect = _WORDING[doubt.kind]
    return Finding(span, message, mend, effect=effect)


RULES = (script_syntax, suspicious_script)
