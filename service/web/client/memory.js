// What the browser remembers: `tab` until the tab closes, and `browser` for good.

const MOST_SEATS = 30;

function shelf(storage) {
  // For a browser that refuses storage, which can then play until it reloads.
  const spare = new Map();
  return {
    get(name) {
      try {
        return spare.get(name) ?? JSON.parse(window[storage].getItem(`parlour.${name}`));
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        window[storage].setItem(`parlour.${name}`, JSON.stringify(value));
        spare.delete(name);
      } catch {
        spare.set(name, value);
      }
    },
  };
}

export const tab = shelf("sessionStorage");
export const browser = shelf("localStorage");

const seatsOn = (place) => place.get("seats") ?? [];

/** The seats taken in this browser, latest first. */
export const seats = () => seatsOn(browser);

/** The tab's own comes first, so that two tabs can hold two seats of one match. */
export function tokenFor(id) {
  return [...seatsOn(tab), ...seats()].find((seat) => seat.id === id)?.token;
}

/** A second person's seat is this tab's. Other tabs go on opening the first person's. */
export function keepSeat({ id, game, created_at }, token, isSecond = false) {
  forgetSeat(token, id);
  for (const place of [tab, browser]) {
    const held = seatsOn(place).slice(0, MOST_SEATS - 1);
    const index = isSecond && place === browser ? held.length : 0;
    place.set("seats", held.toSpliced(index, 0, { id, game, created_at, token }));
  }
}

export function forgetSeat(token, id) {
  const isOther = (seat) => seat.id !== id || seat.token !== token;
  for (const place of [tab, browser]) place.set("seats", seatsOn(place).filter(isOther));
}
