from graphlib import CycleError

import pytest

from chronos_cli.report.pages.bundle import bundle


def test_each_module_comes_once_and_after_those_that_it_imports():
    modules = {
        "page/main.js": 'import { b } from "./b.js";\nimport {\n  a,\n  f,\n} from "../shared/a.js";\nf(a, b);',
        "page/b.js": 'import { a } from "../shared/a.js";\nexport const b = a;',
        "shared/a.js": "const own = 1;\nexport const a = own;\nexport async function f() {}",
        "shared/unused.js": "unused();",
    }
    script = bundle("page/main.js", modules.__getitem__)
    assert [line for line in script.splitlines() if line.startswith(("$modules", "return"))] == [
        '$modules["shared/a.js"] = (() => {',
        "return { a, f };",
        '$modules["page/b.js"] = (() => {',
        "return { b };",
        '$modules["page/main.js"] = (() => {',
        "return {  };",
    ]
    assert 'const { b } = $modules["page/b.js"];' in script


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { a };",
        'import * as all from "./a.js";',
        'import { a as b } from "./a.js";',
        'import { a } from "library";',
        'const later = import("./a.js");',
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused(line):
    with pytest.raises(ValueError, match=r"main\.js: cannot bundle"):
        bundle("main.js", {"main.js": line}.__getitem__)


def test_a_circle_of_imports_is_refused():
    modules = {"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'}
    with pytest.raises(CycleError):
        bundle("a.js", modules.__getitem__)
