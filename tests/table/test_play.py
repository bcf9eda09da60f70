"""Playing through the protocol."""

import json
import threading
import types

import attrs
import pytest
from examples.table.menu import Menu
from tests.table.harness import PATIENCE, deal, move, play_out, rig, serving
from tests.table.secrecy import leaks

from tramp_rules.games.daifugo import Ask, DaifugoRule, Forbid, Text, Word, hookimpl


def rigged(site, rules=None, **setup):
    players = site.party()
    if rules:
        assert players[0].ask(type="rules", rules=rules)["type"] == "state"
    deal(players)
    rig(site, players[0].code, **{"leader": 0} | setup)
    return [site.seat(player.code, player.token) for player in players]


def act(players, seat, action):
    reply = players[seat].ask(type="act", action=action, **players[seat].catch_up().stamp())
    assert reply["type"] == "state", reply
    for player in players:
        player.catch_up()
    return reply


def house(*rules):
    module = types.ModuleType(__name__)
    vars(module).update({rule.__name__: rule for rule in rules})
    return Menu([module])


@pytest.mark.parametrize("preset", ["minige", "party"])
def test_two_games_tell_no_one_of_another_hand_or_the_seed(site, rng, preset):
    players = site.party(4)
    players[0].ask(type="preset", name=preset)
    for _ in range(2):
        deal(players)
        play_out(players, rng)
    state = site.hub.tables[players[0].code].room.state
    for player in players:
        assert leaks(state, player.seat, player.heard) == set()
        assert leaks(state, (player.seat + 1) % 4, player.heard), "the check can fail"
        text = json.dumps(player.heard)
        assert str(state.history[0].action.seed) not in text
        assert not any(other.token in text for other in players)
        assert [game["round"] for game in player.room["past"]] == [1, 2]
        assert player.room["past"][-1]["totals"] == list(state.totals)


def test_a_revolution_is_announced_and_turns_the_hand_round(site):
    players = rigged(site, hands=["S4 H4 D4 C4 S9", "S3 HK S2", "H5 H6"])
    assert players[1].table["hand"] == ["S3", "HK", "S2"]
    reply = act(players, 0, "S4 H4 D4 C4")
    assert players[1].table["hand"] == ["S2", "HK", "S3"]
    assert players[1].table["status"] == [{"ja": "革命中", "en": "Revolution"}]
    assert [event["rule"] for event in reply["events"]] == [None, "revolution"]
    assert reply["events"][0]["text"]["en"].startswith("Host plays")


def test_a_card_that_fits_no_play_says_why(site):
    hands = ["S5 S3", "S6 H4", "S4 HK SQ"]
    players = rigged(site, {"suit_lock": True}, hands=hands)
    act(players, 0, "S5")
    act(players, 1, "S6")
    actor = players[2]
    assert actor.table["turn"]["selectable"] == ["SQ"]
    assert actor.table["status"]

    def why(player, card):
        return player.ask(type="select", cards=[], tapped=card, **player.stamp())

    assert why(actor, "HK")["rule"] == "suit_lock"
    assert "does not beat" in why(actor, "S4")["message"]["en"]
    assert why(players[0], "S3")["message"]["en"] == "It is not your turn"


def test_a_joker_offers_each_of_its_meanings(site):
    host = rigged(site, {"runs": {"joker": "anywhere"}}, hands=["S5 S6 JK H9", "H4", "D4"])[0]
    reply = host.ask(type="select", cards=["JK", "S6", "S5"], **host.stamp())
    labels = {reading["label"]["en"][-7:] for reading in reply["readings"]}
    assert labels == {"(as ♠4)", "(as ♠7)"}


def test_questions_of_cards_and_of_seats(site):
    rules = {"seven_pass": {"to": "any"}}
    players = rigged(site, rules, hands=["S7 H3 D5", "H4 H5", "D4 D6"])
    act(players, 0, "S7")
    buttons = players[0].table["turn"]["buttons"]
    assert [button["label"]["en"] for button in buttons] == ["Guest 1", "Guest 2"]
    act(players, 0, buttons[1]["action"])
    assert players[0].table["turn"]["counts"] == [1]
    assert players[1].table["question"]["rule"] == "seven_pass"
    act(players, 0, "H3")
    assert "H3" in players[2].table["hand"]
    assert "H3" not in json.dumps(players[1].heard)


def test_cards_from_outside_the_hand_come_in_a_tray(site):
    rules = {"exchange": {"tribute": "picked", "simultaneous": False}}
    hands = ["S5 S6 S9", "H4 H5 H9", "D4 D6 D9"]
    players = rigged(site, rules, hands=hands, previous=[0, 1, 2])
    assert players[0].table["turn"]["tray"] == ["D4", "D6", "D9"]


def test_an_out_of_turn_question_looks_the_same_whether_or_not_the_seat_can_answer(site):
    told = []
    for hand, answers in (("S4 H4 S9", {"S4", "H4"}), ("S5 H6 S9", set())):
        players = rigged(site, {"four_stop": True}, hands=["S8 S3", hand, "D6 D9"])
        act(players, 0, "S8")
        assert set(players[1].table["turn"]["selectable"]) == answers
        told.append([players[2].table, players[2].heard[-2]["events"]])
    assert told[0] == told[1]


def test_a_stale_doubled_or_foreign_move_is_refused(site):
    host, guest, _ = players = rigged(site, hands=["S8 S3 S4", "H5 H6", "D5 D6"])
    stamp = host.stamp()
    assert "turn" in guest.refusal(type="act", action="S8", **stamp)
    assert "do not hold" in host.refusal(type="act", action="H5", **stamp)
    act(players, 0, "S8")
    assert host.table["actor"] == 0
    assert "stale" in host.refusal(type="act", action="S3", **stamp)
    assert "step" in host.refusal(type="act", action="S3", match=stamp["match"])
    host.ask(type="lobby")
    deal(players)
    actor = players[host.table["actor"]]
    assert "match is over" in actor.refusal(type="act", action=actor.table["hand"][0], **stamp)


def test_rules_change_between_games_only_and_points_carry_over(site, rng):
    host, guest, _ = players = site.party()
    deal(players)
    assert "must wait" in host.refusal(type="rules", rules={"eleven_back": True})
    assert "must wait" in host.refusal(type="deal")
    play_out(players, rng)
    totals = host.table["totals"]
    assert "takes 5 players" in host.refusal(type="preset", name="uecda")
    host.ask(type="rules", rules={"eleven_back": True, "eight_cut": False})
    assert "eleven_back" in guest.catch_up().room["rules"]
    deal(players)
    game = site.hub.tables[host.code].room.state.game
    assert game.rule("eleven_back") and not game.rule("eight_cut")
    assert (guest.table["round"], guest.table["totals"]) == (2, totals)
    host.ask(type="lobby")
    assert (guest.catch_up().table, guest.room["past"]) == (None, [])


def test_bots_fill_seats(site, rng):
    host = site.create()
    assert "at least 3" in host.refusal(type="deal")
    for _ in range(5):
        host.ask(type="add_bot")
    assert "full" in host.refusal(type="add_bot")
    host.send(type="deal")
    while host.until(lambda p: p.table and (p.table["turn"] or p.table["over"])).table["turn"]:
        move([host], rng)
    assert sorted(host.room["past"][0]["order"]) == list(range(6))


def test_an_absent_player_is_played_for_and_then_returns(site):
    host, guest, _ = players = rigged(site, hands=["S3 S4", "H5 H6 H9", "D7 D9"])
    member = host.room["members"][1]["id"]
    assert "still connected" in host.refusal(type="hand_to_bot", member=member)
    table = site.hub.tables[host.code]
    act(players, 0, "S3")
    site.hang_up(guest.token)
    host.until(lambda player: not player.room["members"][1]["present"])
    host.send(type="hand_to_bot", member=member)
    host.until(lambda player: player.table["actor"] == 2)
    back = site.seat(guest.code, guest.token)
    assert (back.seat, back.table["step"], table.room.members[1].bot) == (1, 2, False)
    assert len(back.heard[0]["events"]) == 2


def test_a_house_rule_is_in_the_menu_and_a_slow_one_holds_up_no_other_room(db, rng):
    entered, released = threading.Event(), threading.Event()

    @attrs.frozen
    class Ponder(DaifugoRule):
        id = "ponder"
        name = Text("長考", "Ponder")
        depth: int = 3

        @hookimpl
        def on_play(self, turn):
            entered.set()
            released.wait(PATIENCE)

    with serving(db, menu=house(Ponder)) as site:
        entry = site.http.get("/api/menu").json()["rules"]["ponder"]
        assert entry["options"][0]["schema"] == {"type": "integer"}
        slow = rigged(site, {"ponder": {"depth": "５"}}, hands=["S3 S4", "H5", "D5"])[0]
        assert slow.room["rules"]["ponder"] == {"depth": 5}
        slow.send(type="act", action="S3", **slow.stamp())
        assert entered.wait(PATIENCE)
        others = site.party()
        deal(others)
        move(others, rng)
        assert site.hub.tables[slow.code].room.state.step == 0
        released.set()
        slow.until(lambda player: player.table["step"] == 1)


def test_a_faulty_rule_is_named_but_not_quoted(db):
    @attrs.frozen
    class Blab(DaifugoRule):
        id = "blab"
        name = Text("おしゃべり", "Blab")

        @hookimpl
        def on_play(self, turn):
            raise ValueError(turn.cards(1))

    with serving(db, menu=house(Blab)) as site:
        host = rigged(site, {"blab": True}, hands=["S3 S4", "H5", "D5"])[0]
        assert host.refusal(type="act", action="S3", **host.stamp()) == "The rule blab is faulty"
        assert host.ask(type="lobby")["table"] is None


def test_every_text_calls_the_players_by_name(db):
    @attrs.frozen
    class Gossip(DaifugoRule):
        id = "gossip"
        name = Text("うわさ", "Gossip")

        @hookimpl
        def forbids(self, attempt):
            return Forbid(Text("席1のもの", "Kept for seat 1")) if attempt.play.size > 1 else None

        @hookimpl
        def on_play(self, turn):
            return Ask(0, Text("席2ですか", "Is it seat 2?"), [Word("yes", Text("席2", "Seat 2"))])

    with serving(db, menu=house(Gossip)) as site:
        players = rigged(site, {"gossip": True, "dynasty": True}, hands=["S3 H3", "H5", "D6"])
        host = players[0]
        assert "Kept for Guest 1" in host.refusal(type="act", action="S3 H3", **host.stamp())
        why = host.ask(type="select", cards=["S3"], tapped="H3", **host.stamp())
        assert "Kept for Guest 1" in why["message"]["en"]
        act(players, 0, "S3")
        assert host.table["question"]["text"] == {"ja": "Guest 2ですか", "en": "Is it Guest 2?"}
        assert host.table["turn"]["buttons"][0]["label"]["en"] == "Guest 2"
        players = rigged(site, {"dynasty": True}, hands=["S3", "H5", "D6"])
        act(players, 0, "S3")
        reply = act(players, 1, "H5")
        assert reply["room"]["past"][0]["notes"][0]["en"].startswith("Reign of Host")
        assert "Reign of Host" in json.dumps(reply["events"])


def test_a_right_to_left_name_is_set_apart_in_a_sentence(site):
    host = site.create("نور")
    others = [site.join(host.code, name) for name in ("Aki", "Ben")]
    deal([host, *others])
    rig(site, host.code, hands=["S3 S4", "H5", "D6"], leader=0)
    assert act([host], 0, "S3")["events"][0]["text"]["ja"] == "\u2068نور\u2069: ♠3"


def test_a_named_rank_is_told_aloud_and_only_the_taker_gains_cards(site):
    rules = {"twelve_bomber": True, "seven_pass": True}
    players = rigged(site, rules, hands=["S7 H3 D5", "HQ H5 H6", "D4 D6"])
    act(players, 0, "S7")
    given = act(players, 0, "H3")["events"]
    assert not any(event.get("aloud") or event.get("gained") for event in given)
    gains = [[e["gained"] for e in p.heard[-2]["events"] if "gained" in e] for p in players[1:]]
    assert gains == [[["H3"]], []]
    act(players, 1, "HQ")
    assert act(players, 1, "rank 4")["events"][0]["aloud"]
