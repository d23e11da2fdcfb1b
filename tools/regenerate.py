"""Writes every generated file again, and lists the messages that lack a translation: `python -m tools.regenerate`."""

import sys
from pathlib import Path

from chronos_cli.report.rule_pages import render_reference
from chronos_cli.rules.catalog import GROUPS
from tools import translations

ROOT = translations.ROOT


def generated() -> dict[Path, bytes]:
    """What each generated file should hold."""
    catalog = translations.updated(translations.read_catalog())
    return {
        translations.PO: translations.written(catalog),
        translations.MO: translations.compiled(catalog),
        ROOT / "docs/reference/rules.md": render_reference(GROUPS).encode(),
    }


def main() -> int:
    for path, data in generated().items():
        if not path.exists() or path.read_bytes() != data:
            path.write_bytes(data)
            print(f"wrote {path.relative_to(ROOT).as_posix()}")
    missing = translations.untranslated(translations.read_catalog())
    for english in missing:
        print(f"untranslated: {english}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
