// A player's strikes and the size of their hand. Between rounds a seat has neither.

import { h, icon, unseen } from "/shared/dom.js";
import { counted } from "/shared/players.js";

export function strikes({ strikes: count }) {
  if (count == null) return null;
  const crosses = [0, 1, 2].map((index) => h(index < count ? "span.strike.struck" : "span.strike", {}, icon("cross")));
  return h("span.strikes", { role: "img", "aria-label": counted(count, "strike") }, crosses);
}

export const marks = (seat) => [
  seat.cards != null && h("span.detail", {}, icon("cards"), seat.cards, unseen(" cards")),
  strikes(seat),
];
