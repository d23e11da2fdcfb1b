"""Writes every generated file again, and lists the messages that lack a translation: `python -m tools.regenerate`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from chronos_cli.report.rule_pages import render_reference
from chronos_cli.rules.catalog import GROUPS
from tools import translations, tutorial
from tools.format_reference import render_formats

ROOT = translations.ROOT


def generated() -> Iterator[tuple[Path, bytes]]:
    """What each generated file should hold. The tutorials come last, since their commands read the new catalogue."""
    catalog = translations.updated(translations.read_catalog())
    yield translations.PO, translations.written(catalog)
    yield translations.MO, translations.compiled(catalog)
    reference = ROOT / "docs/reference"
    yield reference / "rules.md", render_reference(GROUPS).encode()
    yield reference / "format.md", render_formats(str, "[简体中文](format.zh-CN.md)").encode()
    in_chinese = partial(translations.translate, catalog)
    yield reference / "format.zh-CN.md", render_formats(in_chinese, "[English](format.md)").encode()
    for language, page in tutorial.PAGES.items():
        yield ROOT / page, tutorial.refreshed((ROOT / page).read_text("utf-8"), language).encode()


def main() -> int:
    for path, data in generated():
        if not path.exists() or path.read_bytes() != data:
            path.write_bytes(data)
            print(f"wrote {path.relative_to(ROOT).as_posix()}")
    missing = translations.untranslated(translations.read_catalog())
    for english in missing:
        print(f"untranslated: {english}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
