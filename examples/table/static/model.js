// What the page knows, all of it told by the server, and how its parts ask for a change.

import { say } from "./words.js";

export const model = {
  menu: null,
  /** Set once a seat is connected. */
  room: null,
  seat: null,
  table: null,
  /** The events of this game. */
  log: [],
  /** Counts refusals, after which a form is drawn afresh. */
  refusals: 0,
  /** Whether this page has asked to give its seat up. */
  isLeaving: false,
  send: () => false,
};

export const isHost = () => model.room.members[model.seat].id === model.room.host;
export const nameOf = (seat) => say(model.room.members[seat].name);
export const isAway = (member) => !member.present && !member.bot;
export const isStandIn = (member) => member.bot && member.person;
export const isPlaying = () => Boolean(model.table) && !model.table.over;

/** The name of the rule behind an event, unless the event's own words begin with it. */
export function causeOf(event) {
  const name = event.rule && ruleName(event.rule);
  return name && !say(event.text).startsWith(name) ? name : null;
}

export function ruleName(id) {
  const rule = model.menu.rules[id];
  return rule ? say(rule.name) : id;
}
