// Showing and changing the rules. The whole form comes from the server's menu.

import { $, button, choose, draw, h, toast } from "./dom.js";
import { isHost, isPlaying, model, ruleName } from "./model.js";
import { optionRow } from "./options.js";
import { say, t } from "./words.js";

const MAX_NAMED = 4;
let query = "";

const mayEdit = () => isHost() && !isPlaying();
const change = (rules) => model.send({ type: "rules", rules });
const setting = (id, isOn) => `${ruleName(id)}: ${t(isOn ? "on" : "off")}`;
const formInputs = () => [model.room.rules, model.room.preset, mayEdit(), model.refusals];

/** Text as it is searched: width, case, spacing and the kind of kana make no difference. */
function folded(text) {
  const hiragana = (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x60);
  const plain = text.normalize("NFKC").toLowerCase();
  return plain.replace(/[ァ-ヶ]/g, hiragana).replace(/[ _-]/g, "");
}

/** The other switches that must move if this rule is to be on, as the rules declare them. */
function entailed(id) {
  const [{ rules }, on] = [model.menu, Object.keys(model.room.rules)];
  const clashes = (other) =>
    rules[id].conflicts.includes(other) || rules[other]?.conflicts.includes(id);
  return [
    ...on.filter(clashes).map((other) => [other, false]),
    ...rules[id].needs.filter((other) => !on.includes(other)).map((other) => [other, true]),
  ];
}

function flip(id, box) {
  const others = box.checked ? entailed(id) : [];
  if (!others.length) return change({ [id]: box.checked });
  box.checked = false;
  const label = t("switchAlso", others.map((each) => setting(...each)).join(" / "));
  const run = () => change({ ...Object.fromEntries(others), [id]: true });
  choose(t("clash", ruleName(id)), [{ label, run }], t("cancel"));
}

/** On a phone the rules lie below the table, where a change would go unseen. */
export function tellOfChanges(before) {
  const now = model.room.rules;
  const differs = (id) => JSON.stringify(before[id]) !== JSON.stringify(now[id]);
  const told = (id) =>
    id in before && id in now ? `${ruleName(id)}: ${t("adjusted")}` : setting(id, id in now);
  const changes = Object.keys({ ...before, ...now }).filter(differs);
  if (!changes.length || mayEdit()) return;
  const rest = changes.length > MAX_NAMED ? [t("more", changes.length - MAX_NAMED)] : [];
  toast(t("rulesChanged", [...changes.slice(0, MAX_NAMED).map(told), ...rest].join(" / ")));
}

export function showRules() {
  $("rules").scrollIntoView({ behavior: "smooth", block: "nearest" });
  $("rules").querySelector("input, button").focus({ preventScroll: true });
}

function switchRow(id, prefix) {
  const rule = model.menu.rules[id];
  const isOn = id in model.room.rules;
  const words = h("span", {}, h("b", {}, say(rule.name)), h("small", {}, say(rule.description)));
  const flag = h(`span.tag${isOn ? ".bright" : ""}`, {}, t(isOn ? "on" : "off"));
  if (!mayEdit()) return h("div.rule", { "data-rule": id, "data-on": String(isOn) }, words, flag);
  const toggle = h("input", {
    type: "checkbox",
    role: "switch",
    checked: isOn,
    "data-key": `${prefix}-${id}`,
    onchange: (event) => flip(id, event.target),
  });
  return h("label.rule", { "data-rule": id, "data-on": String(isOn) }, words, toggle);
}

function presetRow() {
  const { presets } = model.menu;
  const preset = presets.find((each) => each.name === model.room.preset);
  const isChanged = JSON.stringify(preset?.rules) !== JSON.stringify(model.room.rules);
  const range = ({ seats }) => t("seats", [...new Set([seats[0], seats.at(-1)])].join("–"));
  const option = (each) =>
    h(
      "option",
      { value: each.name, selected: !isChanged && each === preset },
      `${each.name} · ${range(each)}`,
    );
  const current = model.room.preset + (isChanged ? ` · ${t("changed")}` : "");
  const picker = () =>
    h(
      "select",
      {
        "data-key": "preset",
        "aria-label": t("preset"),
        onchange: (event) => model.send({ type: "preset", name: event.target.value }),
      },
      isChanged && h("option", { selected: true, disabled: true }, current),
      presets.map(option),
    );
  return [
    h("h2", {}, t("rules"), mayEdit() ? picker() : h("small", {}, current)),
    preset?.description && h("p.note", {}, say(preset.description)),
  ];
}

function summary() {
  const { front, rules } = model.menu;
  const behind = Object.keys(model.room.rules).filter((id) => !front.includes(id) && id in rules);
  const chip = (id) => h("li.tag", { title: say(rules[id].description) }, say(rules[id].name));
  return [
    presetRow(),
    h(
      "div.front",
      {},
      front.map((id) => switchRow(id, "front")),
    ),
    behind.length > 0 && [h("h3", {}, t("alsoOn")), h("ul.chips", {}, behind.map(chip))],
    button("all-rules", t("allRules", Object.keys(rules).length), openEditor),
  ];
}

function entry(id) {
  const values = model.room.rules[id];
  const row = (option) =>
    optionRow(option, `${id}.${option.name}`, values[option.name], (value) =>
      change({ [id]: { [option.name]: value } }),
    );
  const options = values ? model.menu.rules[id].options : [];
  return [
    switchRow(id, "all"),
    options.length > 0 && h("fieldset", { disabled: !mayEdit() }, options.map(row)),
  ];
}

function catalogue() {
  const families = new Map();
  for (const [id, rule] of Object.entries(model.menu.rules)) {
    const words = [id, rule.name.ja, rule.name.en, say(rule.description), ...rule.aliases];
    if (!folded(words.join("\n")).includes(folded(query))) continue;
    families.set(say(rule.family), [...(families.get(say(rule.family)) ?? []), id]);
  }
  if (!families.size) return h("p.note", {}, t("noMatch"));
  const list = $("editor-list");
  const wasOpen = (family) =>
    [...list.querySelectorAll("details[open]")].some((e) => e.dataset.family === family);
  return [...families].map(([family, ids]) => {
    const on = ids.filter((id) => id in model.room.rules).length;
    return h(
      "details",
      { "data-family": query ? null : family, open: Boolean(query) || wasOpen(family) },
      h(
        "summary",
        { "data-key": family },
        family,
        h(`span.tag${on ? ".bright" : ""}`, {}, `${on} / ${ids.length}`),
      ),
      ids.map((id) => h("div.entry", {}, entry(id))),
    );
  });
}

function drawEditor() {
  const search = (event) => {
    query = event.target.value;
    drawEditor();
  };
  draw($("editor-head"), null, () => [
    h("h2", { id: "editor-title" }, t("rules")),
    h("input", {
      type: "search",
      value: query,
      placeholder: t("search"),
      "aria-label": t("search"),
      oninput: search,
    }),
    button("close", t("close"), () => $("editor").close(), { autofocus: true }),
  ]);
  draw($("editor-list"), [formInputs(), query], catalogue);
}

function openEditor() {
  drawEditor();
  $("editor").showModal();
}

export function drawRules() {
  $("rules").classList.toggle("brief", Boolean(model.table) && !mayEdit());
  draw($("rules"), formInputs(), summary);
  if ($("editor").open) drawEditor();
}

$("editor").addEventListener("close", () => document.body.append($("toast")));
