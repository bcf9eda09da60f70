// The first screen: make a room, or join one.

import { card } from "./cards.js";
import { $, button, draw, h, toast } from "./dom.js";
import { model } from "./model.js";
import { heldSeats, recall, remember } from "./storage.js";
import { say, t } from "./words.js";

const SHOWPIECE = ["S3", "H8", "DJ", "C2", "JK"];
let isWaiting = false;

export const codeInAddress = () => location.pathname.match(/^\/r\/(\d{4})$/)?.[1] ?? "";

async function enter(path, sit) {
  if (isWaiting) return;
  isWaiting = true;
  const [name, code] = [$("name").value, $("code").value];
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ name, code }),
    });
    const answer = await response.json();
    if (!response.ok) return toast(say(answer.message));
    remember("localStorage", "name", name);
    $("code").value = "";
    sit({ ...answer, name: name.trim() });
  } catch {
    toast(t("unreachable"));
  } finally {
    isWaiting = false;
  }
}

export function drawHome(sit) {
  const { seats, rules, max_name: maxName } = model.menu;
  const invited = codeInAddress();
  const held = heldSeats().filter((seat) => !invited || seat.code === invited);
  const name = $("name")?.value ?? recall("localStorage", "name") ?? "";
  const code = $("code")?.value ?? invited;
  const [create, join] = ["/api/rooms", "/api/join"].map((path) => () => enter(path, sit));
  const submit = (event) => {
    event.preventDefault();
    ($("code").value.trim() ? join : create)();
  };
  const making = button("create", t("create"), create, { class: !invited && "primary" });
  const joining = () =>
    h(
      "div.joining",
      {},
      h("input", {
        id: "code",
        value: code,
        inputmode: "numeric",
        autocomplete: "off",
        placeholder: t("code"),
        "aria-label": t("code"),
      }),
      button("join", t("join"), join, { class: invited && !held.length && "primary" }),
    );
  const or = h("p.or", {}, t("or"));
  draw($("home"), [invited, held], () => [
    h(
      "div.fan",
      { "aria-hidden": "true" },
      SHOWPIECE.map((each, i) => card(each, "span", { "--i": i - 2 })),
    ),
    h("h1", {}, t("title")),
    h("p.tagline", {}, t("tagline")),
    h(
      "form.panel",
      { onsubmit: submit },
      held.map((seat, i) =>
        button(`resume-${i}`, t("resume", seat.code, seat.name), () => sit(seat), {
          class: invited && i === 0 && "primary",
        }),
      ),
      h("label", { for: "name" }, t("name")),
      h("input", { id: "name", value: name, maxlength: maxName * 2, autocomplete: "nickname" }),
      invited ? [joining(), or, making] : [making, or, joining()],
      h("button", { type: "submit", hidden: true }),
    ),
    h("p.note", {}, t("about", ...seats, Object.keys(rules).length)),
  ]);
}
