// What the browser keeps. Where it refuses storage, the table works until the page is closed.

const MAX_SEATS = 4;

export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

export function remember(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // Nothing is kept.
  }
}

/** The seats that this browser holds, the latest first. Each tab also knows which is its own. */
export const heldSeats = () => recall("localStorage", "seats") ?? [];
export const ownSeat = () => recall("sessionStorage", "seat");

const others = (seat) => heldSeats().filter((each) => each.token !== seat.token);

export function keepSeat(seat) {
  remember("sessionStorage", "seat", seat);
  remember("localStorage", "seats", [seat, ...others(seat)].slice(0, MAX_SEATS));
}

export function dropSeat(seat) {
  remember("sessionStorage", "seat", null);
  remember("localStorage", "seats", others(seat));
}
