"""Installs dist/chronos.vsix in code-server, and uses it in Chromium as an owner would. Takes the guide's picture.

    python editors/vscode/drive.py CODE_SERVER [OTHER.vsix ...]

Run it with the Python that has chronos and playwright. The other extensions are installed beside ours.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from urllib.parse import quote, urlsplit

from playwright.sync_api import Locator, Page, expect, sync_playwright

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
PICTURE = TOP / "docs/guides/vscode.png"
# A shell would misread this name.
PACK = "太刀 (R&D)"
SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "redhat.telemetry.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "terminal.integrated.gpuAcceleration": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "yaml.schemaStore.enable": False,
}


class Owner:
    def __init__(self, page: Page, pack: Path, settings: Path) -> None:
        self.page, self.pack, self.settings = page, pack, settings
        self.press, self.type = page.keyboard.press, page.keyboard.type

    def sees(self, selector: str, text: str = "") -> Locator:
        found = self.page.locator(f"{selector}:visible", has_text=re.compile(text.replace(" ", r"\s"))).first
        expect(found).to_be_visible()
        return found

    def has_errors(self, count: int) -> None:
        expect(self.page.locator("[id='status.problems']")).to_have_text(re.compile(rf"^\s*{count}\s"))

    def choose(self, typed: str, row: str) -> None:
        self.sees(".command-center-center").click()
        self.page.mouse.move(200, 650)
        self.sees(".quick-input-box input").fill(typed)
        self.sees(".quick-input-list .monaco-list-row.focused", row)
        self.press("Enter")

    def command(self, name: str) -> None:
        self.choose(f">{name}", name)

    def open(self, file: str, line: int = 1, column: int = 1) -> None:
        name = Path(file).name
        self.choose(f"{file}:{line}:{column}", name)
        self.sees(".tab.active", name)
        self.sees("[id='status.editor.selection']", f"Ln {line}, Col {column}")

    def set(self, changes: dict[str, str]) -> None:
        self.settings.write_text(json.dumps(json.loads(self.settings.read_text("utf-8")) | changes), "utf-8")


def is_told_how_to_install(owner: Owner) -> None:
    owner.sees(".notification-toast", "/nowhere").get_by_text("How to install").click()
    owner.sees(".tab.active", "install.md").click(button="middle")


def is_told_of_a_program_that_fails(owner: Owner) -> None:
    owner.set({"chronos.path": "/bin/false"})
    owner.sees(".notification-toast", "did not start")
    expect(owner.page.locator(".notification-toast")).to_have_count(1)
    owner.command("Notifications: Clear All Notifications")


def trusts_the_folder(owner: Owner) -> None:
    owner.set({"chronos.path": ".venv/bin/chronos"})
    owner.sees(".notification-toast", "Trust this folder")
    owner.command("Notifications: Clear All Notifications")
    owner.command("Workspaces: Manage Workspace Trust")
    owner.sees(".workspace-trust-editor .monaco-button", "^Trust(?! Parent)").click()
    owner.sees(".workspace-trust-editor", "You trust this folder")
    owner.sees(".monaco-modal-editor-block .codicon-close").click()


def sees_hints(owner: Owner) -> None:
    owner.open("controllers/katana.yml", 15, 24)
    owner.sees(".view-line", "duration: 700.*14t")
    owner.has_errors(0)


def fixes_a_mistake(owner: Owner) -> None:
    owner.type("x")
    owner.has_errors(1)
    owner.press("Escape")
    owner.press("Control+.")
    owner.sees(".action-widget .monaco-list-row.focused", "attack1")
    owner.press("Enter")
    owner.has_errors(0)


def completes_a_name(owner: Owner) -> None:
    owner.open("controllers/katana.yml", 15, 17)
    owner.press("Shift+End")
    owner.press("Delete")
    owner.press("Control+Space")
    owner.sees(".suggest-widget .monaco-list-row", "attack2")
    owner.type("attack1")
    owner.sees(".suggest-widget .monaco-list-row.focused", "attack1")
    owner.press("Enter")
    owner.has_errors(0)


def hovers(owner: Owner) -> None:
    owner.open("controllers/katana.yml", 15, 22)
    owner.press("Delete")
    owner.has_errors(1)
    owner.command("Problems: Focus on Problems View")
    owner.sees(".markers-panel .monaco-list-row", "attac1")
    owner.open("controllers/katana.yml", 13, 5)
    owner.command("Show or Focus Hover")
    owner.sees(".monaco-hover", "slash1")
    owner.page.screenshot(path=PICTURE)
    owner.press("Escape")
    owner.press("Control+z")
    owner.has_errors(0)


def renames_a_state(owner: Owner) -> None:
    owner.open("controllers/katana.yml", 13, 5)
    owner.press("F2")
    owner.sees(".rename-box input").fill("一段斩")
    owner.press("Enter")
    owner.sees(".view-line", "一段斩:")
    owner.open("scripts/combo.yml")
    owner.sees(".view-line", "state: 一段斩")
    owner.has_errors(0)


def runs_a_script(owner: Owner) -> None:
    owner.sees(".codelens-decoration a", "Run this script").click()
    owner.sees(".xterm-rows", "Finished, with exit code 0")
    before = (TOP / "packs/katana/controllers/katana.yml").read_bytes()
    assert (owner.pack / "controllers/katana.yml").read_bytes() == before.replace(b"slash1", "一段斩".encode())


def plays_a_controller(owner: Owner) -> None:
    owner.open("controllers/katana.yml")
    owner.sees(".codelens-decoration a", "Play this controller").click()
    owner.sees(".xterm-rows", r"http://127\.0\.0\.1").click(force=True)
    owner.press("Control+c")
    owner.sees(".xterm-rows", "Stopped|Finished")


def edits_other_yaml(owner: Owner) -> None:
    owner.open("docker-compose.yml")
    owner.sees(".view-line", "duration: 700$")
    expect(owner.page.locator(".codelens-decoration:visible")).to_have_count(0)
    owner.has_errors(0)


def reads_chinese(owner: Owner) -> None:
    owner.set({"chronos.language": "zh-CN", "chronos.path": ""})
    owner.open("scripts/combo.yml")
    owner.sees(".codelens-decoration a", "运行")


def opens_a_file_alone(owner: Owner) -> None:
    owner.set({"chronos.path": sysconfig.get_path("scripts")})
    address = urlsplit(owner.page.url)
    file = f"vscode-remote://{address.netloc}{quote(str(owner.pack))}/controllers/unarmed.yml"
    owner.page.goto(f"http://{address.netloc}/?ew=true&payload={quote(json.dumps([['openFile', file]]))}")
    owner.sees(".view-line", r"duration: \d+.*t")


STEPS = (
    is_told_how_to_install,
    is_told_of_a_program_that_fails,
    trusts_the_folder,
    sees_hints,
    fixes_a_mistake,
    completes_a_name,
    hovers,
    renames_a_state,
    runs_a_script,
    edits_other_yaml,
    reads_chinese,
    plays_a_controller,
    opens_a_file_alone,
)


@contextmanager
def serving(program: str, scratch: Path, extensions: list[str]) -> Iterator[str]:
    command = [program, f"--config={scratch}/config.yaml", f"--user-data-dir={scratch}/data"]
    command.append(f"--extensions-dir={scratch}/extensions")
    # With no gallery it asks nobody for extensions, and with this BROWSER `play` opens no window.
    variables = os.environ | {"EXTENSIONS_GALLERY": "{}", "BROWSER": "true"}
    subprocess.run([*command, *(f"--install-extension={each}" for each in extensions)], check=True, env=variables)
    command += ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-proxy"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables, start_new_session=True) as server:
        try:
            yield next(found[0] for line in server.stdout or () if (found := re.search(r"http://127\S+", line)))
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def main(program: str, *others: str) -> None:
    expect.set_options(timeout=30_000)
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, sync_playwright() as playwright:
        scratch = Path(name)
        folder, settings = scratch / "server", scratch / "data/Machine/settings.json"
        pack = shutil.copytree(TOP / "packs/katana", folder / PACK)
        (folder / "docker-compose.yml").write_text("state:\n  web:\n    duration: 700\n", "utf-8")
        (folder / ".venv").mkdir()
        (folder / ".venv/bin").symlink_to(sysconfig.get_path("scripts"))
        for file, values in ((scratch / "data/User/settings.json", SETTINGS), (settings, {"chronos.path": "/nowhere"})):
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values), "utf-8")
        with serving(program, scratch, [str(HERE / "dist/chronos.vsix"), *others]) as address:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.route(lambda url: url.startswith("http") and not url.startswith(address), lambda route: route.abort())
            page.goto(f"{address}?folder={folder}", timeout=120_000)
            for step in STEPS:
                try:
                    step(Owner(page, pack, settings))
                except Exception:
                    page.screenshot(path=(failure := Path(gettempdir(), "chronos-vscode.png")))
                    print(f"FAIL {step.__name__}: see {failure}", flush=True)
                    raise
                print(f"ok   {step.__name__}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
