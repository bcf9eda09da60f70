"""What a rule's author is told about each common mistake."""

import textwrap

import pytest

import tramp_rules as tr
from tramp_rules.games.daifugo import Clear, DaifugoRule, Text, hookimpl
from tramp_rules.plugin_files import import_plugin
from tramp_rules.testing import check_rules, scenario

HEAD = """
import attrs
from tramp_rules import Preset
from tramp_rules.games.daifugo import *

@attrs.frozen
class Mine(DaifugoRule):
    id = "mine"
    name = Text("自作", "Mine")
"""


def source(body=""):
    return HEAD + textwrap.indent(body, "    ")


def hook(signature, result="None", marker="@hookimpl"):
    return f"{marker}\ndef {signature}:\n    return {result}\n"


@pytest.fixture
def load_file(tmp_path):
    def load(body):
        (tmp_path / "mine.py").write_text(source(body), "utf-8")
        plugin = import_plugin(tmp_path / "mine.py")
        return tr.load("daifugo", preset="bare", players=2, rules="mine", plugins=[plugin])

    return load


AT_LOAD = {
    "no self": (hook("on_play(turn)"), "mine.*on_play"),
    "a misspelt hook": (hook("on_paly(self, turn)"), "no hook on_paly.*on_play"),
    "a wrong argument": (hook("on_play(self, play)"), "mine.*on_play.*play"),
    "no marker": (hook("on_play(self, turn)", marker=""), "on_play.*needs @hookimpl"),
    "an order": (hook("on_play(self, turn)", marker="@hookimpl(tryfirst=True)"), "tryfirst"),
    "a wrapper that does not yield": (
        hook("on_play(self, turn)", marker="@hookimpl(wrapper=True)"),
        "mine.*generator",
    ),
    "an unhashable option": ("ranks: list[int] = attrs.Factory(list)", "mine.ranks is unhashable"),
    "an option without a value": ("count: int", "mine.*count"),
    "a name that is no Text": ('name = "mine"', "name = Text"),
    "an id with capitals": ('id = "Mine"', "lower-case"),
    "one alias without its comma": ('meta = Meta(aliases=("a"))', "aliases must be a tuple"),
    "a missing need": ('meta = Meta(needs=("runs",))', "mine needs runs"),
    "a syntax error": ("def (", r"mine.py:\d+"),
}


@pytest.mark.parametrize("mistake", AT_LOAD)
def test_a_mistake_is_named_at_load(load_file, mistake):
    body, words = AT_LOAD[mistake]
    with pytest.raises(tr.RulesError, match=words):
        load_file(body)


IN_PLAY = {
    "1 / 0": "ZeroDivisionError",
    "Clear": "instead of Effect",
    "True": "instead of Effect",
    "Move(1, 0, [JOKER])": "does not hold JK",
    "Score(7, 1)": "no seat 7",
    "Remember([1])": "immutable",
    "Callback()": "does not implement",
}


@pytest.mark.parametrize("result", IN_PLAY)
def test_a_mistake_in_play_names_the_rule_and_leaves_the_state(load_file, result):
    state = load_file(hook("on_play(self, turn)", result)).start(1, hands="S3 S4 | S5")
    with pytest.raises(tr.PluginError, match=IN_PLAY[result]) as caught:
        state.apply("S3")
    assert caught.value.rule == "mine"
    assert state.sizes == (2, 1) and state.table is None


CUTS = source(hook("on_play(self, turn)", "Clear()"))


def test_an_installed_rule_and_preset_are_found_but_not_switched_on(install):
    preset = '\nNIGHT = Preset("daifugo", "night", {"自作": True}, extends="bare")'
    install("house_a", {"daifugo.mine": "house_a"}, CUTS + preset)
    assert tr.load("daifugo").rule("mine") is None
    scenario("rules mine\nhands S3 S4 | S5\n0: S3\nevent cleared by mine")
    assert [rule.id for rule in tr.load("daifugo", preset="night").rules] == ["mine"]


def test_two_installed_rules_with_one_id_are_both_named(install):
    install("house_a", {"daifugo.mine": "house_a"}, CUTS)
    install("house_b", {"other": "house_b:Mine"}, CUTS)
    with pytest.raises(tr.RulesError, match=r"house_a\.Mine / house_b\.Mine"):
        tr.load("daifugo", rules="mine")
    assert tr.load("daifugo").rule("eight_cut")


def test_an_installed_rule_cannot_quietly_take_a_bundled_id(install):
    install("house_a", {"daifugo.cut": "house_a"}, CUTS.replace('"mine"', '"eight_cut"'))
    with pytest.raises(tr.RulesError, match="Several rules have the id eight_cut"):
        tr.load("daifugo")


def test_a_broken_installed_plugin_fails_only_those_who_ask_for_it(install):
    install("house_a", {"daifugo.mine": "house_a"}, "import no_such_module")
    assert tr.load("daifugo").rule("eight_cut")
    with pytest.raises(tr.RulesError, match=r"house_a.*no_such_module"):
        tr.load("daifugo", rules="mine")


class Peace(DaifugoRule):
    id = "peace"
    name = Text("平和", "Peace")

    @hookimpl(wrapper=True)
    def on_play(self, turn):
        results = yield
        return [result for result in results if not isinstance(result, Clear)]


def test_a_wrapper_changes_other_rules_and_is_traced_and_checked():
    state = scenario("rules eight_cut\nhands S8 S3 | S9", rules=[Peace()])
    trace = state.trace("S8")
    assert str(trace.state.table) == "S8"
    assert [(call.rule, len(call.results)) for call in trace.calls] == [
        ("eight_cut", 1),
        ("peace", 1),
    ]
    assert check_rules([Peace(), "eight_cut"], preset="bare", effort=0.05).fired["peace"] > 0
