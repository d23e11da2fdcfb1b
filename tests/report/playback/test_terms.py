"""Whatever the simulator can say has Chinese words.

A new event needs a sentence in report/playback/event_words.py, and a new reason or cause a line in terms.py beside it.
"""

import re
from typing import Annotated, Literal, get_args, get_origin

import pytest

from chronos_cli.base.message import msg, set_language
from chronos_cli.game.events.catalog import EVENTS, fixed_words
from chronos_cli.pack.records.steps.forms import FormInput
from chronos_cli.report.playback.event_words import describe
from chronos_cli.report.playback.terms import TERMS, term
from chronos_cli.report.timeline.labels import label

# Stands for every name, so that a Latin letter can only be a word of the program's.
NAME = "№"
CHINESE = re.compile("[一-鿿]")


@pytest.fixture(autouse=True)
def in_chinese():
    set_language("zh-CN")
    yield
    set_language("en")


def english_in(text):
    return set(re.findall("[A-Za-z_]+", str(text))) - {"ms", "tick"}


def samples(hint):
    """Each fixed word that a field can hold, or else a value of each of its types."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return list(parts)
    if origin is Annotated:
        return samples(parts[0])
    if origin in (list, tuple, dict):
        return [origin()]
    if parts:
        return [value for part in parts for value in samples(part)]
    return {str: [NAME], int: [2], float: [1.5], bool: [False, True], type(None): [None]}.get(hint, [None])


def variants(event):
    """With every field, with only those that it needs, and with each other value of each field."""
    values = {field: samples(hint) for field, hint in event.__annotations__.items()}
    full = {field: each[0] for field, each in values.items()}
    if "why" in full:
        full["why"] = msg("{parts}", parts=NAME)
        del values["why"]
    needed = {field: value for field, value in full.items() if field == "why" or not hasattr(event, field)}
    others = [{**full, field: value} for field, each in values.items() for value in each]
    return [event(**fields) for fields in (full, needed, *others)]


@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_every_event_is_told_and_labelled_in_chinese(event):
    for each in variants(event):
        assert CHINESE.search(str(describe(each))), each
        assert not english_in(describe(each)), describe(each)
        assert not english_in(label(each) or ""), each


@pytest.mark.parametrize("field", ["reason", "cause", "kind", "window", "stopped_by"])
def test_every_fixed_word_is_a_term(field):
    assert fixed_words(field)
    assert set(fixed_words(field)) <= set(TERMS[field])


def test_every_input_of_a_form_is_a_term():
    assert {step.key for step in FormInput.__subclasses__()} <= set(TERMS["input"])


def test_every_term_is_translated():
    said = {word: str(term(field, word)) for field, words in TERMS.items() for word in words}
    assert {word: text for word, text in said.items() if english_in(text)} == {}
