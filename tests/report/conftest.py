"""A real browser."""

import pytest

from support.browser import chromium


@pytest.fixture(scope="module")
def new_tab():
    with chromium() as browser:
        yield lambda: browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme="light", offline=True)
