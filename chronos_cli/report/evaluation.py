"""What a script that ran by itself gave and did."""

from collections.abc import Sequence

from chronos_cli.analysis.evaluation import Outcome
from chronos_cli.aria.errors import AriaError, AriaSyntaxError
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.report.diagnostics.text import render_error
from chronos_cli.report.terminal import Paint, json_text, safe
from chronos_cli.source.tree import Text


def render_value(outcome: Outcome) -> str:
    return "none" if outcome.value is None else json_text(outcome.value)


def render_json(outcome: Outcome) -> str:
    if outcome.error is None:
        return json_text({"value": outcome.value})
    kind = "syntax" if isinstance(outcome.error, AriaSyntaxError) else "runtime"
    return json_text({"error": kind, "message": str(outcome.error)})


def render_failure(error: AriaError, script: str, number: int, paint: Paint) -> str:
    text = Text(str(msg("script {number}", number=number)), script)
    mend = error.mend if isinstance(error, AriaSyntaxError) else None
    return render_error(ChronosError(error.message, text.span(error.start, error.end), mend), {text.file: text}, paint)


def render_call(function: str, arguments: Sequence[object]) -> str:
    return f"{safe(function)}({', '.join(map(json_text, arguments))})"
