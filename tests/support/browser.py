"""Looking at the timeline page in a browser."""

import shutil
from base64 import b64decode
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from chronos_cli.report.pages.bundle import bundle
from chronos_cli.report.pages.offline import read_asset

DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@contextmanager
def chromium():
    program = shutil.which("chromium")
    if program is None:
        pytest.skip("there is no chromium on PATH to open the page in")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def expect_tick(tab, tick):
    expect(tab.get_by_role("slider")).to_have_attribute("aria-valuenow", str(tick))


def lane(tab, name):
    return tab.locator(".lane", has=tab.get_by_text(name, exact=True)).locator("canvas")


def point(tab, name, time):
    box = lane(tab, name).bounding_box()
    return box["x"] + tab.evaluate("(time) => page.view.x(time)", time), box["y"] + box["height"] / 2


def colour_at(tab, name, time, y):
    script = "(canvas, [time, y]) => [...canvas.getContext('2d').getImageData(page.view.x(time), y, 1, 1).data]"
    return lane(tab, name).evaluate(script, [time, y])


def evaluate_with(tab, module, expression):
    """The expression finds the exports of the module, and of those that it imports, in `all`."""
    script = bundle(module, read_asset)
    return tab.evaluate(
        f"() => {{ {script} const all = Object.assign(...Object.values($modules)); return {expression}; }}"
    )


def picture(tab, place="#figure"):
    """Its pixels: (row, column, RGBA)."""
    tab.evaluate(DRAWN)
    script = """(canvas) => {
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        pen.drawImage(canvas, 0, 0);
        const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
        return [canvas.width, btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""))];
    }"""
    width, pixels = tab.locator(f"{place} canvas").evaluate(script)
    return np.frombuffer(b64decode(pixels), np.uint8).reshape(-1, width, 4).astype(int)
