// The player's own cards and choices. What may be picked or played is always the server's word.

import { card } from "./cards.js";
import { $, button, choose, draw, h } from "./dom.js";
import { isAway, isHost, model, nameOf, ruleName } from "./model.js";
import { showRules } from "./rules.js";
import { say, t } from "./words.js";

const ONE_ROW = 9;
const LONG_ROW = 12;
/** Places in the hand or tray, since two cards may be alike. */
let picked = [];
/** The server's answer about the picked cards, or `null` while it is awaited. */
let verdict = null;
let reason = null;
let isSent = false;
let playsWhenAnswered = false;
let wantsFocus = false;
/** On a touch screen, the ring of a focus that no one asked for would look like a picked card. */
let hasKeys = matchMedia("(hover: hover)").matches;

const hasTray = () => model.table.turn?.tray.length > 0;
const source = () => (hasTray() ? model.table.turn.tray : model.table.hand);
const pickedCards = () => picked.map((place) => source()[place]);
const cardButtons = () => [...$(hasTray() ? "tray" : "hand").querySelectorAll("button")];
const passButton = () => model.table.turn?.buttons.find((each) => each.action === "pass");
const otherButtons = () => model.table.turn?.buttons.filter((each) => each !== passButton()) ?? [];

/** The second half of a double tap must not press whatever has taken the first one's place. */
const single = (run) => (event) => event.detail > 1 || run();

function tell(type, more) {
  return model.send({ type, match: model.table.match, step: model.table.step, ...more });
}

export function resetSelection() {
  [picked, verdict, reason, isSent, playsWhenAnswered, wantsFocus] = [
    [],
    null,
    null,
    false,
    false,
    true,
  ];
  if ($("choice").dataset.reading) $("choice").close();
}

export function hear(message) {
  if (message.type === "error") isSent = false;
  if (!model.table || message.step !== model.table.step) return;
  if (message.type === "why") reason = message.message;
  if (message.type === "selection" && String(message.cards) === String(pickedCards())) {
    verdict = message;
    // Taps that outran the server's answers may have picked cards that do not go together.
    if (!verdict.readings.length && !verdict.selectable.length) pick(picked.slice(0, -1));
    else if (playsWhenAnswered) play();
  }
}

function pick(places) {
  [picked, verdict, reason, playsWhenAnswered] = [places, null, null, false];
  if (picked.length) tell("select", { cards: pickedCards() });
  drawHand();
}

function tap(place) {
  const { turn } = model.table;
  const name = source()[place];
  const fitsAlone = turn?.selectable.includes(name);
  if (picked.includes(place)) pick(picked.filter((other) => other !== place));
  else if (verdict ? verdict.selectable.includes(name) : fitsAlone) pick([...picked, place]);
  else if (fitsAlone && Math.max(...turn.counts) < 2) pick([place]);
  else tell("select", { cards: fitsAlone ? pickedCards() : [], tapped: name });
}

function act(action) {
  if (!isSent) isSent = Boolean(tell("act", { action }));
  drawHand();
}

function play() {
  playsWhenAnswered = picked.length > 0 && !verdict;
  const readings = verdict?.readings ?? [];
  if (readings.length === 1) act(readings[0].action);
  if (readings.length < 2) return;
  const options = readings.map((each) => ({ label: say(each.label), run: () => act(each.action) }));
  choose(t("meaning"), options, t("cancel"));
  $("choice").dataset.reading = true;
  $("choice").addEventListener("close", () => delete $("choice").dataset.reading, { once: true });
}

function drawCards(element, names, isLive) {
  const rows = names.length > ONE_ROW ? Math.max(2, Math.ceil(names.length / LONG_ROW)) : 1;
  const perRow = Math.ceil(names.length / rows);
  const one = (name, place) =>
    isLive
      ? card(name, "button", {
          type: "button",
          "data-key": `card-${place}`,
          onclick: () => tap(place),
        })
      : card(name);
  element.style.setProperty("--n", names.length);
  element.style.setProperty("--per-row", perRow);
  element.classList.toggle("large", names.length > 20);
  draw(element, [names, isLive], () =>
    names.map((name, place) => h("span.slot", {}, one(name, place))),
  );
}

/** Mark the cards that have come into the hand since its last play or pass. */
function markGains() {
  const { log, seat } = model;
  const since = log.findLastIndex((event) => (event.play ?? event).seat === seat);
  const gained = log.slice(since + 1).flatMap((event) => event.gained ?? []);
  for (const element of $("hand").querySelectorAll(".card")) {
    const at = gained.indexOf(element.dataset.card);
    if (at >= 0) gained.splice(at, 1);
    element.classList.toggle("gained", at >= 0);
    element.title = at >= 0 ? t("gained") : "";
  }
}

/** Whether the turn is one of playing or choosing cards, even if none of them will do. */
function isAboutCards() {
  const { turn, question } = model.table;
  return Boolean(turn) && (turn.selectable.length > 0 || !(question || otherButtons().length));
}

function markCards() {
  const { turn } = model.table;
  const buttons = cardButtons();
  buttons.forEach((element, place) => {
    const [name, isPicked] = [element.dataset.card, picked.includes(place)];
    const fits = isPicked || turn?.selectable.includes(name);
    element.setAttribute("aria-pressed", isPicked);
    element.classList.toggle("barred", isAboutCards() && !fits);
    element.classList.toggle(
      "aside",
      Boolean(fits && verdict && !isPicked && !verdict.selectable.includes(name)),
    );
    element.setAttribute("aria-disabled", !fits);
  });
  const usable = buttons.find((each) => each.ariaDisabled === "false");
  const stop = buttons.find((each) => each === document.activeElement) ?? usable ?? buttons[0];
  for (const element of buttons) element.tabIndex = element === stop ? 0 : -1;
  return usable;
}

const mustPass = () => model.table.turn?.selectable.length === 0 && !otherButtons().length;

function headline() {
  const { actor, turn, question, over, match_over: isMatchOver, trick } = model.table;
  if (isMatchOver) return t("matchOver", nameOf(model.room.past.at(-1).standings[0]));
  const { members, host } = model.room;
  const awaited = over ? members.findIndex((member) => member.id === host) : actor;
  if (isAway(members[awaited])) return t("awaited", nameOf(awaited));
  if (over) return isHost() ? "" : t("waitHost");
  if (!turn) return t(question ? "asking" : "turnOf", nameOf(actor));
  const counts = turn.counts.join(" / ");
  const howMany = counts && t(counts === "1" ? "oneCard" : "count", counts);
  if (question) return say(question.text) + howMany;
  if (mustPass()) return t("cannotPlay");
  if (otherButtons().some((each) => each.kind === "rank")) return t("nameRank");
  return t(trick.length ? "yourTurn" : "yourLead");
}

function actions(canPlay) {
  const { turn, over, match_over: isMatchOver } = model.table;
  const order = (type) => single(() => model.send({ type }));
  if (over && !isHost()) return [];
  if (over) {
    return isMatchOver
      ? button("finish", t("lobby"), order("lobby"), { class: "primary" })
      : [
          button("change", t("rules"), single(showRules)),
          button("next", t("next"), order("deal"), { class: "primary" }),
        ];
  }
  const offered = turn?.buttons ?? [{ action: "pass", label: null }];
  const offer = ({ action, label }) => {
    const props = { disabled: !turn, class: mustPass() && "primary" };
    const press = single(() => act(action));
    return button(`do-${action}`, label ? say(label) : t("pass"), press, props);
  };
  const hasCards = !turn || isAboutCards();
  const label = t(turn?.counts.length ? "confirm" : "play");
  return [
    offered.map(offer),
    hasCards && button("play", label, play, { class: "primary", disabled: !canPlay }),
  ];
}

export function drawHand() {
  const { hand, turn, question, over, match_over: isMatchOver } = model.table;
  const focused = document.activeElement;
  const isFocusFree = focused === document.body || focused.closest("#mine, [hidden]");
  const [line, warning] = [headline(), reason ?? turn?.problem];
  const canPlay = verdict?.readings.length > 0 && !isSent;
  $("mine").classList.toggle("active", Boolean(turn));
  $("hand").ariaLabel = t("hand");
  $("tray").ariaLabel = t("tray");
  $("keys").textContent = t("keys");
  draw($("ask"), [line, question?.rule, warning], () =>
    warning
      ? h("span.why", {}, say(warning))
      : [question?.rule && h("span.tag.gold", {}, ruleName(question.rule)), h("span", {}, line)],
  );
  drawCards($("tray"), turn?.tray ?? [], true);
  drawCards($("hand"), hand, !hasTray());
  draw($("actions"), [turn, Boolean(question), over, isMatchOver, isHost(), canPlay], () =>
    actions(canPlay),
  );
  markGains();
  const usable = markCards();
  if (wantsFocus && (turn || over) && isFocusFree && hasKeys) {
    (usable ?? $("actions").querySelector("button:enabled"))?.focus({ preventScroll: true });
  }
  if (wantsFocus && turn && $("mine").getBoundingClientRect().bottom > innerHeight) {
    $("mine").scrollIntoView(false);
  }
  wantsFocus = false;
}

function onKey(event) {
  const isElsewhere = event.target.closest("input, select, dialog");
  hasKeys ||= !isElsewhere;
  if (!model.table || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is held down must not go on to answer the next question too.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const buttons = cardButtons();
  const at = buttons.indexOf(event.target);
  // The key's place stands in for its letter only where the layout has no Latin letters.
  const isP = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "p" : event.code === "KeyP";
  const moves = { ArrowLeft: Math.max(at, 0) - 1, ArrowRight: (at + 1) % buttons.length };
  const to = (at < 0 ? moves : { ...moves, Home: 0, End: -1 })[event.key];
  if (to !== undefined) {
    buttons.at(to)?.focus();
    markCards();
  } else if (event.key === "Enter" && picked.length && (at >= 0 || event.target === document.body))
    play();
  else if (event.key === "Escape") pick([]);
  else if (isP && passButton() && !event.repeat) act("pass");
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
