"""The manual's own lines, in a real editor."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from support.edited_pack import SCRIPT, SWORD

GUIDE = Path(__file__).parents[2] / "docs/guides/editor.md"
SESSION = """
local seen = {}
local function await(what, holds) assert(vim.wait(60000, holds, 10), what) end
local function go(pattern) vim.fn.cursor(1, 1) assert(vim.fn.search(pattern, "e") > 0, pattern) end
local function ask(feature, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  return vim.lsp.buf_request_sync(0, "textDocument/" .. feature, params, 60000)[1].result
end
local ok, problem = pcall(function()
  vim.cmd("edit controllers/sword.yml")
  await("the mistake", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  seen.underlined = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
  local place = { line = found.lnum, character = 0 }
  local fix = ask("codeAction", { range = { start = place, ["end"] = place }, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  await("the fix", function() return #vim.diagnostic.get(0) == 0 end)
  go("state_name: sw")
  seen.offered = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  go("  斩击")
  seen.hover = ask("hover").contents.value
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "cut" }), "utf-16")
  vim.cmd("wall")
end)
seen.problem = not ok and problem or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "../seen.json")
vim.cmd("qall!")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_a_mistake_is_seen_and_fixed_and_a_state_renamed(root, tmp_path):
    sword, text = root / "controllers/sword.yml", SWORD.replace("self.dash(", "print('😀斩'); self.dash(")
    sword.write_bytes(("\ufeff" + text.replace("dash", "dahs").replace("\n", "\r\n")).encode())
    (tmp_path / "init.lua").write_text(re.findall(r"```lua\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[0], "utf-8")
    (tmp_path / "session.lua").write_text(SESSION, "utf-8")
    own = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    own["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "../init.lua", "-c", "luafile ../session.lua"]
    subprocess.run(command, cwd=root, env=os.environ | own, stdin=subprocess.DEVNULL, check=True, timeout=200)
    seen = json.loads((tmp_path / "seen.json").read_text("utf-8"))
    assert "problem" not in seen
    assert (seen["underlined"], seen["offered"]) == ("dahs", ["swing", "roll", "idle"])
    assert "600 (12t)" in seen["hover"]
    assert sword.read_bytes() == ("\ufeff" + text.replace("斩击", "cut").replace("\n", "\r\n")).encode()
    assert (root / "scripts/slash.yml").read_text("utf-8") == SCRIPT.replace("斩击", "cut")
