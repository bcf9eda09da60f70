// Start-up, and passing what the server says to the parts of the page.

import { $, button, draw, h, toast } from "./dom.js";
import { announce, drawGame, hush } from "./game.js";
import { hear, resetSelection } from "./hand.js";
import { codeInAddress, drawHome } from "./home.js";
import { GONE, connect } from "./link.js";
import { drawLobby } from "./lobby.js";
import { model } from "./model.js";
import { drawRules, showRules, tellOfChanges } from "./rules.js";
import { drawSide } from "./side.js";
import { dropSeat, keepSeat, ownSeat } from "./storage.js";
import { say, switchLanguage, t } from "./words.js";

const MAX_LOG = 300;
const RETRY_MS = 2000;
let link = null;

function drawBar() {
  const { room, table } = model;
  const translate = () => {
    switchLanguage();
    render();
  };
  draw($("bar"), [room?.code, table?.round], () => [
    room && h("h1", {}, h("img", { src: "/static/icon.svg", alt: "" }), h("span", {}, t("title"))),
    room && h("span.where", {}, t("room", room.code)),
    table && h("span.where", {}, t("round", table.round)),
    table && button("to-rules", t("rules"), showRules, { class: "quiet narrow" }),
    button("language", t("otherLanguage"), translate, { class: "quiet" }),
  ]);
}

function render() {
  const { room, table } = model;
  document.title = table?.turn ? `● ${t("yourTurn")}` : t("title");
  $("offline").textContent = t("offline");
  $("home").hidden = Boolean(link);
  $("room").hidden = !room;
  drawBar();
  if (!link) drawHome(sit);
  if (!room) return;
  $("lobby").hidden = Boolean(table);
  $("game").hidden = !table;
  (table ? drawGame : drawLobby)();
  drawRules();
  drawSide();
}

function update({ room, seat, table, events, first }) {
  const last = model.table;
  const isSameGame = table && last && table.match === last.match && table.round === last.round;
  const hasMoved = first || !isSameGame || table.step !== last.step;
  const log = [...(isSameGame && !first ? model.log : []), ...events].slice(-MAX_LOG);
  const rulesBefore = model.room?.rules;
  Object.assign(model, { room: room ?? model.room, seat, table, log });
  $("offline").hidden = true;
  if (hasMoved) resetSelection();
  if (room && rulesBefore) tellOfChanges(rulesBefore);
  if (table && !isSameGame) {
    hush();
    $("editor").close();
    scrollTo(0, 0);
  }
  if (table && !first) announce(events);
}

function onMessage(message) {
  if (message.type === "state") update(message);
  else if (message.type === "presence" && model.room) model.room.members = message.members;
  else if (message.type === "error") {
    model.refusals++;
    toast(say(message.message));
  }
  hear(message);
  render();
}

function sit(seat) {
  keepSeat(seat);
  model.isLeaving = false;
  history.replaceState(null, "", `/r/${seat.code}`);
  link?.stop();
  link = connect(seat, {
    onMessage,
    onDrop: () => ($("offline").hidden = false),
    onEnd(code) {
      if (code === GONE) dropSeat(seat);
      link = model.room = model.table = null;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      $("offline").hidden = true;
      history.replaceState(null, "", "/");
      toast(t(model.isLeaving ? "left" : code === GONE ? "gone" : "replaced"));
      render();
    },
  });
  model.send = (message) => link?.send(message) || toast(t("unreachable"));
  render();
}

async function start() {
  try {
    const response = await fetch("/api/menu");
    if (!response.ok) throw new Error(response.statusText);
    model.menu = await response.json();
  } catch {
    toast(t("unreachable"));
    return setTimeout(start, RETRY_MS);
  }
  const seat = ownSeat();
  if (seat && seat.code === codeInAddress()) sit(seat);
  else render();
}

start();
