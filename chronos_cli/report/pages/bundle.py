"""An ES module and all that it imports, as one script.

A page opened from a file may not import other files, and one script needs just one hash in the page's policy.
Each module keeps its own scope. That is exact for these forms, and any other is refused:

    import { a, b } from "./relative/path.js";
    export const | function | async function | class name
"""

import json
import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import \{((?:\s*\w+\s*(?:,|(?=\})))+\s*)\} from "(\.\.?/[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function|class) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^ *(?:import|export)\b.*|\bimport(?:\(|\.meta).*", re.MULTILINE)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives the text at a path such as "shared/dom.js". A circle of imports raises `graphlib.CycleError`."""
    scripts: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        path = waiting.pop()
        if path not in scripts:
            scripts[path], imports[path] = _wrap(path, read(path))
            waiting += imports[path]
    return "const $modules = {};\n" + "".join(scripts[path] for path in TopologicalSorter(imports).static_order())


def _wrap(path: str, source: str) -> tuple[str, list[str]]:
    """The module as a statement that files its exports under its path, and the paths that it imports."""
    imported: list[str] = []

    def look_up(statement: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2])))
        return f"const {{{statement[1]}}} = $modules[{json.dumps(imported[-1])}];"

    body = _EXPORT.sub("", _IMPORT.sub(look_up, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{path}: cannot bundle `{other[0].strip()}`")
    exports = ", ".join(_EXPORT.findall(source))
    return f"$modules[{json.dumps(path)}] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n", imported
