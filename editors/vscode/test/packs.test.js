import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { PackFinder } from "../src/packs.js";

const cases = [
  ["a/scripts/new/x.yml", { "a/chronos.toml": "" }, "a"],
  ["a/keybinding.yml", { "a/controllers/刀/x.yml": "setting:\r\n  client_controller_id：x" }, "a"],
  ["a/client/x.yml", { "a/client/x.yml": "main: {initial_state: idle}" }, "a"],
  ["Chronos/setting.yml", { "Chronos/setting.yml": "" }, "Chronos"],
  ["MythicMobs/Skills/x.yml", { "Chronos/setting.yml": "" }, "Chronos"],
  ["MythicMobs/Skills/x.yml", {}, undefined],
  ["a/.github/ci.yml", { "a/chronos.toml": "" }, undefined],
  ["Other/setting.yml", { "Other/setting.yml": "", "Other/forms.yml": "menu: {}" }, undefined],
  ["k8s/controllers/x.yml", { "k8s/controllers/x.yml": "kind: Deployment" }, undefined],
];

for (const [opened, files, pack] of cases) {
  test(`${opened} is in ${pack ?? "no pack"}`, async (t) => {
    const top = mkdtempSync(path.join(os.tmpdir(), "packs-"));
    t.after(() => rmSync(top, { recursive: true }));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(top, name)), { recursive: true });
      writeFileSync(path.join(top, name), content);
    }
    assert.equal(await new PackFinder().packOf(path.join(top, opened)), pack && path.join(top, pack));
  });
}
