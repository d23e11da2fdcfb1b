"""Chooses the language of the output."""

import os
import sys

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import LANGUAGES, msg, set_language

_WINDOWS_CHINESE = 0x04


def take_language(arguments: list[str]) -> list[str]:
    """Sets the language, and returns the arguments without `--lang`, which may stand anywhere before `--`."""
    set_language(default_language())
    rest = []
    remaining = iter(arguments)
    for argument in remaining:
        option, equals, value = argument.partition("=")
        if argument == "--":
            rest += [argument, *remaining]
        elif option != "--lang":
            rest.append(argument)
        elif language := _language_of(value if equals else next(remaining, "")):
            set_language(language)
        else:
            raise ChronosError(msg("--lang takes one of: {languages}", languages=LANGUAGES))
    return rest


def follow_locale(name: str) -> None:
    """For an editor, which has a language of its own."""
    set_language(_language_of(name) or "en")


def default_language() -> str:
    for variable in ("CHRONOS_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return _language_of(value) or "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_CHINESE:
            return "zh-CN"
    return "en"


def _language_of(name: str) -> str | None:
    """Takes a locale's name too, such as `zh_CN.UTF-8`."""
    primary = name.lower().replace("_", "-").replace(".", "-").partition("-")[0]
    return next((language for language in LANGUAGES if language.partition("-")[0] == primary), None)
