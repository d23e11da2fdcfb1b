"""A page as one HTML file, which holds its own styles, scripts and data and may load nothing else."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from chronos_cli.base.clock import TICK_MS
from chronos_cli.report.pages.bundle import bundle


def read_asset(path: str) -> str:
    """`path` is one such as "shared/dom.js", and never comes from a user."""
    return files("chronos_cli.report.pages").joinpath(*path.split("/")).read_text(encoding="utf-8")


def render_offline(folder: str, words: Mapping[str, str], shared: Mapping[str, object], **values: object) -> str:
    """The folder holds page.html, which extends shared/offline.html, page.css and main.js.

    The template gets `values`, and `words` as `say`. The scripts get `shared` and `words` from shared/page_data.js.
    `words` must have "language", "title" and "needsScripts".
    """
    style = read_asset("shared/theme.css") + read_asset(f"{folder}/page.css")
    script = bundle(f"{folder}/main.js", read_asset)
    environment = Environment(
        loader=FunctionLoader(read_asset), autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template(f"{folder}/page.html").render(
        say=words,
        shared={"words": words, "tickMs": TICK_MS, **shared},
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        **values,
    )


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
