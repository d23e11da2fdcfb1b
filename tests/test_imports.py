from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_modules_import_each_other():
    """Directly or round a circle. Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("chronos_cli", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert any(imports.values())
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail("a circle of imports: " + " → ".join(reversed(error.args[1])))
