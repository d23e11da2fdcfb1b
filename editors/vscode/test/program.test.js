import assert from "node:assert/strict";
import os from "node:os";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { candidates, isProgram, start } from "../src/program.js";

const linux = { setting: "", folders: ["/pack"], searchPath: "/usr/bin::.:bin", home: "/me", windows: false };
const windows = { setting: "", folders: ["D:\\服"], searchPath: '"C:\\a b";.', home: "C:\\me", windows: true };

test("the folder's own copy comes before PATH, whose relative entries do not count", () => {
  const installed = ["/usr/bin/chronos", "/me/.local/bin/chronos"];
  assert.deepEqual(candidates(linux), ["/pack/.venv/bin/chronos", "/pack/chronos", ...installed]);
  assert.deepEqual(candidates({ ...linux, folders: [] }), installed);
  assert.deepEqual(candidates({ ...linux, setting: "chronos" }), installed);
});

test("a relative setting finds nothing without a trusted folder", () => {
  assert.deepEqual(candidates({ ...linux, setting: "tools/chronos", folders: [] }), []);
});

for (const [places, setting, wanted] of [
  [windows, "", "D:\\服\\.venv\\Scripts\\chronos.exe"],
  [windows, "", "D:\\服\\chronos.cmd"],
  [windows, "", "C:\\a b\\chronos.cmd"],
  [windows, ' "E:\\R&D 工具" ', "E:\\R&D 工具\\chronos.cmd"],
  [windows, "E:\\zip\\chronos", "E:\\zip\\chronos.cmd"],
  [linux, "~/source", "/me/source/.venv/bin/chronos"],
  [linux, "${workspaceFolder}/env/chronos", "/pack/env/chronos"],
]) {
  test(`the setting "${setting}" finds ${wanted}`, () => assert(candidates({ ...places, setting }).includes(wanted)));
}

test("a wrong setting is not hidden by PATH", () => {
  assert(!candidates({ ...linux, setting: "/gone" }).includes("/usr/bin/chronos"));
});

test("a folder or a missing file is no program", () => {
  const gone = fileURLToPath(new URL("gone", import.meta.url));
  assert.deepEqual([process.execPath, os.tmpdir(), gone].map(isProgram), [true, false, false]);
});

test("arguments arrive as they were given", async () => {
  const args = ["太刀 a&b", "$HOME %PATH% `x`", "it's \"so\""];
  const child = start(process.execPath, ["-p", "JSON.stringify(process.argv.slice(1))", ...args], os.tmpdir());
  assert.deepEqual(JSON.parse(await text(child.stdout)), args);
});
