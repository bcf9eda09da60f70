"""The page itself, in Chromium."""

import json
import os
import shutil

import pytest
from tests.table.harness import PATIENCE, rig, serving
from tests.table.secrecy import leaks

pytestmark = pytest.mark.browser
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "locale": "ja-JP"}
DESKTOP = {"viewport": {"width": 1000, "height": 700}, "locale": "en-US"}
MARKUP = "<img src=x>{0}"


def unavailable(reason):
    if os.environ.get("TRAMP_REQUIRE_BROWSER") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("no Chromium on PATH (on Debian: apt-get install chromium)")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS, timeout=120_000)


class Person:
    """A browser context of its own, and everything that it was sent."""

    def __init__(self, browser, device):
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.page = page = self.context.new_page()
        self.heard, self.problems, self.fetched = [], [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("pageerror", lambda error: self.problems.append(error))

    def _hear(self, text):
        self.heard.append(json.loads(text))

    def key(self, name):
        return self.page.locator(f'[data-key="{name}"]')

    def card(self, name):
        return self.page.locator(f"#hand [data-card={name}]")

    def sees(self, selector, text=None):
        self.page.locator(selector, has_text=text).first.wait_for()

    def at(self, number, step):
        self.sees(f'#game[data-round="{number}"][data-step="{step}"]')

    def hand(self):
        return self.page.locator("#hand .card").evaluate_all("all => all.map(e => e.dataset.card)")

    def enter(self, address, name, code=None):
        self.page.goto(address)
        self.page.fill("#name", name)
        if code:
            self.page.fill("#code", code)
        self.page.keyboard.press("Enter")
        return self.page.text_content("#room-code")

    def pick(self, name, by_keyboard):
        if not by_keyboard:
            self.card(name).and_(self.page.locator("[aria-pressed=false]")).first.click(
                position={"x": 12, "y": 30}
            )
            return
        is_there = (
            "n => (e => e.dataset.card === n && e.ariaPressed === 'false')(document.activeElement)"
        )
        for _ in self.hand():
            if self.page.evaluate(is_there, name):
                break
            self.page.keyboard.press("ArrowRight")
        self.page.keyboard.press("Space")

    def make(self, action, by_keyboard):
        """Make a move with the pointer alone, or the keyboard alone."""
        keyboard = self.page.keyboard
        if not action.cards:
            keyboard.press("p") if by_keyboard else self.key("do-pass").click()
            return
        for card in action.cards:
            self.pick(str(card), by_keyboard)
        keyboard.press("Enter") if by_keyboard else self.key("play").click()


@pytest.fixture
def person(browser, site):
    people = []

    def arrive(device):
        people.append(Person(browser, device))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
        assert each.problems == []
        assert [url for url in each.fetched if not url.startswith(site.url + "/")] == []


def largest(state):
    """The action that sheds the most cards and has one meaning, which keeps a game short."""
    actions = state.legal_actions()
    plain = [action for action in actions if not state.explain(action.cards or "pass").readings]
    return max(plain, key=lambda action: len(action.cards))


def test_three_browsers_play_two_games_and_none_is_told_of_another_hand(site, person):
    host, linked, typist = people = [person(PHONE), person(PHONE), person(DESKTOP)]
    code = host.enter(site.url, "さくら")
    linked.enter(host.page.input_value("#link"), MARKUP)
    typist.enter(site.url, "Robin", code)
    host.sees("#members li", "Robin")
    host.sees("#members li", MARKUP)
    assert host.page.evaluate("document.querySelector('#invite img').decode().then(() => true)")
    host.key("front-eleven_back").click()
    typist.sees("[data-rule=eleven_back][data-on=true]", "Eleven back")
    # A short deck halves the browsers' work.
    host.key("all-rules").click()
    host.page.fill("#editor [type=search]", "two_player_deck")
    host.key("all-two_player_deck").click()
    host.key("close").click()
    typist.sees("#rules .chips", "Two-player deck")
    assert typist.page.locator("#rules input").count() == 0
    table, questions = site.hub.tables[code], []
    for number, start in enumerate(("deal", "next"), 1):
        step = table.room.state.step if table.room.state else 0
        host.key(start).click()
        host.at(number, step)
        while not (state := table.room.state).over:
            actor = people[state.actor]
            actor.at(number, state.step)
            if state.step == 5:
                actor.page.reload()
                actor.at(number, state.step)
            assert sorted(actor.hand()) == sorted(map(str, state.hands[state.actor]))
            questions += [state.prompt.rule] if state.prompt else []
            actor.make(largest(state), by_keyboard=actor is typist)
            actor.at(number, state.step + 1)
        for each, language in zip(people, ("ja", "ja", "en"), strict=True):
            each.sees(
                ".results li:first-child", state.result.titles[state.result.order[0]][language]
            )
    assert questions == ["exchange"]
    totals = [str(state.totals[seat]) for seat in state.result.standings]
    assert typist.page.locator("#scores .total").all_inner_texts() == totals
    for seat, each in enumerate(people):
        assert leaks(state, seat, each.heard) == set()
        assert leaks(state, (seat + 1) % 3, each.heard), "the check can fail"
        assert [message for message in each.heard if message["type"] == "error"] == []
        assert each.page.locator("main img:not([src^='/qr/'])").count() == 0
        assert each.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    host.key("lobby").click()
    host.key("choice-0").click()
    linked.sees("#members li", "Robin")


def test_the_rule_form_and_every_kind_of_choice(site, person):
    host = person(PHONE)
    page = host.page
    code = host.enter(site.url, "さくら")
    left, right = site.join(code, "Left"), site.join(code, "Right")
    host.key("language").click()
    host.key("all-rules").click()
    for search, rule in (("７渡し", "seven_pass"), ("four_stop", "four_stop"), ("doubt", "doubt")):
        page.fill("#editor [type=search]", search)
        host.key(f"all-{rule}").click()
    host.sees("#choice", "Runs: Off")
    host.key("cancel").click()
    host.sees("[data-key=all-doubt]:not(:checked)")
    page.fill("#editor [type=search]", "runs")
    host.key("runs.joker").select_option(index=0)
    left.until(lambda player: player.room["rules"]["runs"]["joker"] == "anywhere")
    host.key("close").click()
    host.key("deal").click()
    host.at(1, 0)
    rig(site, code, hands=["S4 H4 D3 S5 S6 JK DK CQ", "H8 H3 H9 C5", "D5 D6 D9"], leader=1)
    page.reload()
    host.sees("#ask", "Left is to play")

    def others(*moves):
        for player, action in moves:
            step = site.hub.tables[code].room.state.step
            assert player.ask(type="act", action=action, match=1, step=step)["type"] == "state"

    others((left, "H9"), (right, "pass"))
    host.sees("#ask", "Your turn")
    host.card("D3").click(force=True)
    host.sees("#ask", "♦3 does not beat ♥9")
    assert page.locator("#hand [aria-pressed=true]").count() == 0
    host.key("do-pass").click()
    host.sees("#ask", "Left is to play")
    others((left, "H8"), (right, "pass"))
    host.sees("#ask", "Answer the cut?")
    for name in ("S4", "H4"):
        host.card(name).click()
    host.key("play").click()
    host.sees("#ask", "Your lead")
    host.sees("#banner p")
    for name in ("S5", "S6", "JK"):
        host.card(name).click()
    host.key("play").click()
    page.locator("#choice button", has_text="as ♠7").click()
    host.sees("#ask .tag")
    host.card("D3").click()
    host.key("play").click()
    left.until(lambda player: "D3" in player.table["hand"])

    site.hang_up(left.token)
    page.get_by_role("button", name="Hand to a bot").click()
    host.sees("#rivals", "Bot plays")


def test_a_page_finds_its_seat_again_after_the_server_restarts(browser, db):
    with serving(db) as first:
        host = Person(browser, DESKTOP)
        host.enter(first.url, "Robin")
    host.sees("#offline")
    with serving(db, port=int(first.url.rpartition(":")[2])):
        host.page.wait_for_selector("#offline", state="hidden")
        host.key("add-bot").click()
        host.sees("#members li", "Bot 1")
        host.context.close()


def dealt(site, host, guests=2, rules=None, **setup):
    """A page as host of a rigged game, and the sockets of its guests."""
    code = host.enter(site.url, "さくら")
    others = [site.join(code, letter * 16) for letter in "WMQOD"[:guests]]
    host.key("deal").click()
    host.at(1, 0)
    rig(site, code, rules, **{"leader": 0} | setup)
    host.page.reload()
    host.at(1, 0)
    return others


def answer(player, step, action):
    player.until(lambda each: each.table and each.table["step"] == step)
    assert player.ask(type="act", action=action, **player.stamp())["type"] == "state"


def assert_fits(page):
    for width, height in ((360, 640), (667, 340), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        spill = page.evaluate(
            """() => {
                scrollTo(0, 0);
                const bottom = document.querySelector("#foot").getBoundingClientRect().bottom;
                return [
                    document.documentElement.scrollWidth - innerWidth,
                    bottom - innerHeight,
                    document.querySelector("#game").getBoundingClientRect().bottom - innerHeight,
                ];
            }"""
        )
        assert max(spill) <= 0, (width, height)


def test_a_full_hand_and_long_names_fit_every_screen(site, person):
    host = person(PHONE)
    hand = "S3 H3 S4 H4 S5 S6 S7 H7 D9 C9 D10 HJ SQ CQ DK HA S2 JK"
    dealt(site, host, rules={"seven_pass": {"to": "any"}}, hands=[hand, "H5", "D5"])
    assert_fits(host.page)
    host.pick("S7", by_keyboard=False)
    host.key("play").click()
    host.at(1, 1)
    assert_fits(host.page)


def test_the_results_of_six_fit_and_a_double_tap_does_not_skip_them(site, person):
    host = person(PHONE)
    others = dealt(site, host, guests=5, hands="S9 | S3 H3 | S4 | S5 | S6 | S7", leader=2)
    for step, action in enumerate(("S4", "S5", "S6", "S7")):
        answer(others[step + 1], step, action)
    host.at(1, 4)
    host.pick("S9", by_keyboard=False)
    host.key("play").click()
    host.sees(".results")
    host.key("next").dispatch_event("click", {"detail": 2})
    host.key("front-suit_lock").click()
    host.sees("[data-rule=suit_lock][data-on=true]")
    assert others[0].catch_up().table["round"] == 1
    assert_fits(host.page)


def test_doubt_by_keyboard(site, person):
    host = person(DESKTOP)
    keyboard, rules = host.page.keyboard, {"doubt": True, "runs": False}
    left, right = dealt(site, host, rules=rules, hands="S3 S4 | H5 H6 | D5 D6", leader=2)
    answer(right, 0, "D5")
    host.sees("#ask", "You can name a rank")
    assert host.key("play").count() == 0
    keyboard.press("Enter")
    host.sees("#ask", "face down (1 card)")
    host.pick("S3", by_keyboard=True)
    keyboard.press("Enter")
    host.sees("#pile .back")
    answer(left, 3, "call")
    host.sees("#banner", "Call")
    host.sees("#hand .gained[data-card=D5]")
    site.hang_up(left.token)
    host.sees("#ask", "to come back")


def test_a_guest_hears_of_new_rules_and_leaves(site, person):
    host, guest = person(PHONE), person(DESKTOP)
    guest.enter(site.url, "Robin", host.enter(site.url, "さくら"))
    host.key("all-rules").click()
    host.page.fill("#editor [type=search]", "だ うと")
    host.key("all-doubt").click()
    host.key("choice-0").click()
    guest.sees("#toast", "Runs: Off / Doubt: On")
    guest.key("leave").click()
    guest.key("choice-0").click()
    guest.sees("#toast", "You have left")
    assert guest.page.input_value("#code") == ""


def test_a_page_that_wakes_to_a_dead_socket_opens_another(site, person):
    host, lines = person(DESKTOP), []
    host.page.clock.install()
    host.page.route_web_socket("**/ws", lambda line: lines.append(line.connect_to_server()))
    host.enter(site.url, "Robin")
    lines[0].on_message(lambda _: None)
    host.page.evaluate("dispatchEvent(new Event('online'))")
    host.page.clock.run_for(4000)
    host.page.wait_for_selector("#offline", state="hidden")
    assert len(lines) == 2
    host.key("add-bot").click()
    host.sees("#members li", "Bot 1")
