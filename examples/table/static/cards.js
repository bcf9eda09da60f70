// Drawing a card from its text, such as S10 or JK.

import { h } from "./dom.js";
import { t } from "./words.js";

// U+FE0E keeps phones from drawing the suits as emoji.
const SUITS = { S: "♠\uFE0E", H: "♥\uFE0E", D: "♦\uFE0E", C: "♣\uFE0E" };

export function card(name, tag = "span", props = { role: "img" }) {
  const [suit, rank] = [name[0], name.slice(1)];
  const isJoker = !(suit in SUITS);
  const isRed = suit === "H" || suit === "D" || name === "JR";
  const label = isJoker ? t(name === "JR" ? "redJoker" : "joker") : t(suit, rank);
  return h(
    `${tag}.card${isRed ? ".red" : ""}${isJoker ? ".joker" : ""}`,
    { "data-card": name, "aria-label": label, ...props },
    h(
      "span.index",
      {},
      isJoker
        ? [..."JOKER"].map((letter) => h("span", {}, letter))
        : [h("b", {}, rank), h("i", {}, SUITS[suit])],
    ),
    h("span.pip", {}, isJoker ? "★" : SUITS[suit]),
  );
}

/** The cards of a play, or their backs if it was made face down. */
export function cardsOf(play) {
  if (play.cards.length) return play.cards.map((name) => card(name));
  const back = () => h("span.card.back", { role: "img", "aria-label": t("faceDown") });
  return Array.from({ length: play.size }, back);
}
