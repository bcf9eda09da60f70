// Before the first deal: the invitation, and who has come.

import { $, button, draw, h, toast } from "./dom.js";
import { isAway, isHost, isStandIn, model } from "./model.js";
import { say, t } from "./words.js";

/** A flag or a family is several code points, and one letter. */
const letters = (text) =>
  Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map((each) => each.segment) : [...text];

export function avatar(member) {
  const initial = letters(say(member.name)).at(member.person ? 0 : -1);
  return h(
    "span.avatar",
    { "--hue": (member.id * 67 + 330) % 360, "aria-hidden": "true" },
    initial,
  );
}

async function copyLink() {
  $("link").select();
  // A page served over plain HTTP on a home network has no clipboard API.
  const isCopied = await (navigator.clipboard?.writeText($("link").value).then(
    () => true,
    () => false,
  ) ?? false);
  if (isCopied || document.execCommand("copy")) toast(t("copied"));
}

function invitation(code) {
  const link = new URL(`/r/${code}`, model.menu.url ?? location.origin);
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(link.hostname);
  return [
    h(
      "div",
      {},
      h("h2", {}, t("invite")),
      h(
        "p.digits",
        { id: "room-code" },
        [...code].map((digit) => h("span", {}, digit)),
      ),
    ),
    h("img", { src: `/qr/${code}.svg`, alt: t("qr") }),
    h(
      "div.sharing",
      {},
      h("input", { id: "link", readonly: true, value: link.href, "aria-label": t("link") }),
      button("copy", t("copy"), copyLink),
    ),
    isLocal && h("p.note", {}, t("local")),
  ];
}

function row(member, seat) {
  const remove = () => model.send({ type: "remove", member: member.id });
  return h(
    "li",
    {},
    avatar(member),
    h("bdi.name", {}, say(member.name)),
    seat === model.seat && h("span.tag", {}, t("you")),
    member.id === model.room.host && h("span.tag.gold", {}, t("host")),
    isStandIn(member) && h("span.tag", {}, t("standIn")),
    isAway(member) && h("span.tag.warn", {}, t("away")),
    isHost() &&
      seat !== model.seat &&
      button(`remove-${member.id}`, "✕", remove, {
        class: "quiet",
        "aria-label": t("remove", say(member.name)),
      }),
  );
}

export function drawLobby() {
  const { code, members, host } = model.room;
  const [fewest, most] = model.menu.seats;
  const lacking = fewest - members.length;
  const order = (type) => () => model.send({ type });
  draw($("invite"), code, () => invitation(code));
  draw($("members"), [members, host, model.seat], () => [
    h("h2", {}, t("players"), h("small", {}, `${members.length} / ${most}`)),
    h("ul", {}, members.map(row)),
    isHost() &&
      members.length < most &&
      button("add-bot", t("addBot"), order("add_bot"), { class: "dashed" }),
    isHost()
      ? button("deal", lacking > 0 ? t("needMore", lacking) : t("deal"), order("deal"), {
          class: "primary",
          disabled: lacking > 0,
        })
      : h("p.note", {}, t("waitHost")),
  ]);
}
