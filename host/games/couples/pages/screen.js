// The last ask, and the cards that everyone knows.

import { fit, isTooTall } from "/screen/fit.js";
import { byId, draw, h } from "/shared/dom.js";
import { colourOf, seatingOrder } from "/shared/players.js";
import { lastAsk, showLastAsk } from "./last-ask.js";

export { finaleParts, showFinale } from "./finale.js";
export { marks, strikes as besideTurn } from "./standing.js";

const heading = h("h3");
const list = h("ul");
const box = h("div", { id: "known", hidden: true }, heading, list);

export const parts = [lastAsk, box];

export function show({ scene }) {
  showLastAsk(scene);
  const cards = [...scene.known_cards].reverse();
  box.hidden = !cards.length;
  box.className = "";
  draw(list, [cards, seatingOrder()], () => cards.map(slip));
  if (cards.length) fitCards(byId("turn"));
}

const slip = ({ author, item, seen_with }) =>
  h(
    "li",
    { "--colour": colourOf(author) },
    h("span.what", {}, `${author}’s `, h("strong", {}, item)),
    h("span.where", {}, h("span.when", {}, "last seen "), `with ${seen_with}`),
  );

/** Cards if there is room for all of them, or else lines. The oldest lines that do not fit are only counted. */
function fitCards(turn) {
  const slips = [...list.children];
  for (const each of slips) each.hidden = false;
  heading.textContent = "Where cards were last seen";
  turn.classList.add("tight");
  fit(turn, 1);
  if (!isTooTall(turn)) return;
  box.className = "lines";
  const floor = turn.getBoundingClientRect().bottom;
  const older = slips.slice(1).filter((each) => each.getBoundingClientRect().bottom > floor);
  for (const each of older) each.hidden = true;
  if (older.length) heading.append(` (and ${older.length} more, from earlier)`);
}
