import json
import re
from pathlib import Path
from string import Formatter

import pytest

from chronos_cli.base.message import Message, counted, set_language
from support.cli import chronos, chronos_process
from tools import translations as tool

ROOT = Path(__file__).parent.parent
KATANA = ROOT / "packs/katana"
RUN_THE_TOOL = "run: python -m tools.regenerate"
COMMANDS = (
    "init",
    "validate",
    "simulate",
    "timings",
    "graph",
    "reload",
    "explore",
    "rename",
    "explain",
    "schema",
    "eval",
)
BROKEN = """
--- client/hero.yml
main: {initial_state: idel, states: {idle: {animation: stand}}}
"""


@pytest.fixture(scope="module")
def texts():
    return list(tool.texts())


@pytest.fixture(scope="module")
def catalog():
    return tool.read_catalog()


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def translated(catalog):
    return [(forms(entry.id), forms(entry.string)[0]) for entry in catalog if entry.id and any(forms(entry.string))]


def test_no_message_lacks_a_translation(catalog):
    assert tool.untranslated(tool.updated(catalog)) == [], RUN_THE_TOOL


def test_no_comment_of_a_template_lacks_a_translation(catalog, texts):
    known = {english[0] for english, _ in translated(catalog)}
    comments = [text for text in texts if text.path.startswith("packs/")]
    assert {Path(text.path).suffix for text in comments} == {".yml", ".toml"}
    missing = [f"{text.path}: {text.english}" for text in comments if text.english not in known]
    assert missing == [], f'"init --lang zh-CN" would leave these comments in English; {RUN_THE_TOOL}'


def test_no_translation_is_left_over(catalog, texts):
    used = {forms(text.english)[0] for text in texts if text.english}
    assert [english for english, _ in translated(catalog) if english[0] not in used] == [], RUN_THE_TOOL
    assert not catalog.obsolete


def test_a_fuzzy_or_empty_translation_counts_as_missing():
    draft = tool.empty_catalog()
    draft.add("error", "错误")
    draft.add("warning", "警告", flags=["fuzzy"])
    draft.add("info", "")
    assert {"error", "warning", "info"} & set(tool.untranslated(tool.updated(draft))) == {"warning", "info"}


def test_a_translation_has_the_fields_of_its_source(catalog):
    def named(text):
        return set(re.findall(r"\{\w+\}", text))

    assert [chinese for english, chinese in translated(catalog) if named(chinese) != named(english[-1])] == []


def test_every_template_renders(texts):
    set_language("zh-CN")
    for text in texts:
        if text.is_template:
            singular, *plural = forms(text.english)
            values = {name: f"<{name}>" for name in fields(forms(text.english)[-1])}
            shown = str(Message(singular, {"count": 2} | values, *plural))
            assert all(value in shown for value in values.values()), text


def test_code_and_options_stay_as_typed(catalog):
    def typed(text):
        return set(re.findall(r"`[^`]+`|--[a-z][a-z-]+|\b[a-z]+(?:_[a-z]+)+\b", text, re.ASCII))

    assert [chinese for english, chinese in translated(catalog) if typed(chinese) != typed(english[-1])] == []


def test_only_schemas_explanations_and_comments_are_translated_without_a_literal(texts):
    assert [text.path for text in texts if text.english is None] == [
        "chronos_cli/editor/schemas.py",
        "chronos_cli/report/diagnostics/data.py",
        "chronos_cli/report/rule_pages.py",
        "chronos_cli/report/schema.py",
        "chronos_cli/workspace/templates.py",
    ]


def test_counts_and_lists():
    set_language("zh-CN")
    errors = [counted("{count} error", "{count} errors", count) for count in (1, 2)]
    assert str(Message("{parts}", {"parts": errors})) == "1 个错误、2 个错误"


@pytest.mark.parametrize(
    ("arguments", "environment"), [(["--lang", "zh-CN"], {}), ([], {"LC_ALL": "zh_CN.UTF-8"})], ids=["flag", "locale"]
)
def test_a_diagnostic(pack_folder, arguments, environment):
    pack_folder(BROKEN)
    result = chronos_process("validate", *arguments, **environment)
    assert result.code == 1
    assert "错误[unknown-initial-state]: 子控制器“main”里没有状态“idel”" in result.out
    assert "是不是想写“idle”？" in result.out


def test_json_changes_only_in_its_text_for_people(pack_folder):
    pack_folder(BROKEN)
    english, chinese = (chronos("validate", "--format", "json", "--lang", name).json for name in ("en", "zh-CN"))
    (before,), (after,) = english["diagnostics"], chinese["diagnostics"]
    assert (english.keys(), before.keys()) == (chinese.keys(), after.keys())
    assert (after["rule"], after["severity"]) == ("unknown-initial-state", "error")
    assert after["message"] == "子控制器“main”里没有状态“idel”"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_holds_no_english_sentence(command):
    page = chronos_process(command, "--help", "--lang", "zh-CN").out
    prose, _, _ = page.partition("示例：")
    assert "显示本帮助" in prose
    assert re.findall(r"\b[a-z]+ [a-z]+ [a-z]+\b", prose) == []


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        (("simulate", KATANA / "scripts/combo.yml"), "derive 窗口在“slash1”的 300 ms 开启，这次输入早了 50 ms"),
        (("timings", KATANA, "--controller", "katana"), "0-100 (0-2t)、450-700 (9-14t)"),
        (("graph", KATANA, "--controller", "katana"), '["连招链“legacy”（默认）"]'),
        (("explore", KATANA, "--controller", "unarmed"), "2 个状态：1 个可达，1 个不可达"),
        (("reload", KATANA, "--against", KATANA), "配置包可以重载了"),
        (("explain", "window-order"), "窗口的开始时间不早于结束时间。"),
        (("schema", "controller"), '"description": "启用冷却。"'),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_command_speaks_chinese(arguments, wanted):
    assert wanted in chronos_process(*arguments, "--lang", "zh-CN").out


def test_frames_keep_their_keys_and_reasons():
    def events(language):
        out = chronos("simulate", KATANA / "scripts/combo.yml", "--format", "jsonl", "--lang", language).out
        frames = map(json.loads, out.splitlines())
        return [(list(event), event["type"], event.get("reason")) for frame in frames for event in frame["events"]]

    assert events("en") == events("zh-CN")
    assert "window_closed" in [reason for _, _, reason in events("zh-CN")]


def test_the_timeline_page(tmp_path):
    chronos_process("simulate", KATANA / "scripts/combo.yml", "--html", tmp_path / "page.html", "--lang", "zh-CN")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert '<html lang="zh-CN"' in page
    assert "下一处拒绝" in page
