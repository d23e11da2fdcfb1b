import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const read = (name) => readFileSync(new URL(`../${name}`, import.meta.url), "utf8");
const keys = (name) => new Set(Object.keys(JSON.parse(read(name))));

test("every message has its Chinese", () => {
  const source = readdirSync(new URL("../src", import.meta.url)).map((name) => read(`src/${name}`));
  const used = [...source.join("").matchAll(/l10n\.t\(\s*(["'])(.*?)\1/g)].map((match) => match[2]);
  assert.deepEqual(keys("l10n/bundle.l10n.zh-cn.json"), new Set(used));
});

test("every label is in both languages", () => {
  const used = new Set([...read("package.json").matchAll(/"%(\w+)%"/g)].map((match) => match[1]));
  assert.deepEqual([keys("package.nls.json"), keys("package.nls.zh-cn.json")], [used, used]);
});

test("it claims no language, grammar or default that a YAML extension would want", () => {
  assert.deepEqual(Object.keys(JSON.parse(read("package.json")).contributes), ["commands", "configuration"]);
});
