"""Text for people: a template and its values, translated and filled in only when it is shown."""

import gettext
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

LANGUAGES = ("en", "zh-CN")

_catalog = gettext.NullTranslations()


def set_language(language: str) -> None:
    global _catalog
    folder = Path(__file__).parent.parent / "locale"
    _catalog = gettext.translation("chronos", folder, [language.replace("-", "_")], fallback=True)


class Message(NamedTuple):
    """`str(message)` renders it. A value may be another message, or a list or tuple to be joined."""

    template: str
    values: Mapping[str, object]
    plural: str | None = None

    def __str__(self) -> str:
        if self.plural is None:
            template = _catalog.gettext(self.template)
        else:
            template = _catalog.ngettext(self.template, self.plural, 1 if self.values["count"] == 1 else 2)
        return template.format_map({name: _show(value) for name, value in self.values.items()})


def msg(template: str, /, **values: object) -> Message:
    """Mark a template for translation. It must be a literal, with plain `{name}` fields."""
    return Message(template, values)


def counted(singular: str, plural: str, /, count: int, **values: object) -> Message:
    """Like `msg`, for a template that holds `{count}`."""
    return Message(singular, {"count": count, **values}, plural)


def tr(text: str) -> str:
    """Translate text that has no values, now. Braces in it are ordinary characters."""
    return _catalog.gettext(text)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def show_number(number: float) -> str:
    """`600`, not `600.0`; at most four decimals."""
    if abs(number) >= 1e15:
        return str(number)
    text = f"{number:.4f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def _show(value: object) -> str:
    if type(value) in (list, tuple):
        assert isinstance(value, list | tuple)
        return tr(", ").join(map(_show, value))
    if isinstance(value, bool):
        return "true" if value else "false"
    return show_number(value) if isinstance(value, float) else str(value)
