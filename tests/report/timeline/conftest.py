"""The timeline page in a real browser."""

import pytest

from support.browser import DRAWN
from support.cli import chronos


@pytest.fixture
def show(new_tab, pack_folder, tmp_path):
    """Simulates and opens the page. The test fails on a script error, a breach of the page's policy, or a request."""
    tab = new_tab()
    tab.set_default_timeout(30_000)
    file, trouble = tmp_path / "page.html", []
    tab.on("pageerror", lambda error: trouble.append(error.stack))
    tab.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    tab.on("request", lambda request: request.url.startswith(file.as_uri()) or trouble.append(request.url))

    def simulate(pack, *arguments):
        pack_folder(pack)
        chronos("simulate", *arguments, "--quiet", "--html", file)
        if tab.url.startswith("file:"):
            tab.reload()
        else:
            tab.goto(file.as_uri())
        tab.evaluate("window.page?.character.loaded")
        tab.evaluate(DRAWN)
        return tab

    simulate.tab = tab
    yield simulate
    tab.close()
    assert trouble == []
