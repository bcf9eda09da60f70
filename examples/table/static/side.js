// Beside the table: past games, the log of this one, and the ways out.

import { $, button, choose, draw, h } from "./dom.js";
import { signed } from "./game.js";
import { causeOf, isHost, model, nameOf } from "./model.js";
import { placeName, say, t } from "./words.js";

let logged = [];
let loggedIn = null;

/** A row for each player, the leader first, and a column for each game, the latest first. */
function scoreSheet(past) {
  const games = [...past].reverse();
  const { standings, totals } = games[0];
  const heading = (scope, text) => h("th", { scope }, h("bdi", {}, text));
  const cell = (game, seat) =>
    h(
      "td",
      {},
      game.titles[seat] ? say(game.titles[seat]) : placeName(game.order.indexOf(seat)),
      h("small", {}, signed(game.points[seat])),
    );
  const row = (seat) =>
    h(
      "tr",
      {},
      heading("row", nameOf(seat)),
      h("td.total", {}, totals[seat]),
      games.map((game) => cell(game, seat)),
    );
  const titles = [t("total"), ...games.map((game) => t("round", game.round))];
  const columns = titles.map((title) => heading("col", title));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("td"), columns)),
    h("tbody", {}, standings.map(row)),
  );
}

/** Lines are added, not redrawn, so that a screen reader speaks only the new ones. */
function drawLog() {
  const [list, language] = [$("log"), document.documentElement.lang];
  const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  const known = language === loggedIn ? model.log.indexOf(logged.at(-1)) + 1 : 0;
  const line = (event) =>
    h(
      "li",
      { "data-kind": event.kind },
      causeOf(event) && h("b", {}, causeOf(event)),
      say(event.text),
    );
  if (!known) list.replaceChildren();
  list.append(...model.log.slice(known).map(line));
  if (isAtEnd || !known) list.scrollTop = list.scrollHeight;
  [logged, loggedIn] = [model.log, language];
}

export function drawSide() {
  const { room, table } = model;
  const exit = (type) => {
    const run = () => {
      model.isLeaving = model.send({ type }) && type === "leave";
    };
    const options = [{ label: t(type), run }];
    return button(type, t(type), () => choose(t(`${type}Sure`), options, t("cancel")), {
      class: "quiet",
    });
  };
  $("scores").hidden = !room.past.length;
  $("story").hidden = !table;
  $("story-title").textContent = t("log");
  draw(
    $("scores"),
    room.past,
    () =>
      room.past.length > 0 && [
        h("h2", {}, t("scores")),
        h(
          "div.sheet",
          { tabindex: 0, role: "group", "aria-label": t("scores") },
          scoreSheet(room.past),
        ),
      ],
  );
  draw($("exits"), [Boolean(table), isHost()], () => [
    table && isHost() && exit("lobby"),
    exit("leave"),
  ]);
  drawLog();
}
