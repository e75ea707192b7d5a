// The cards that everyone knows.

import { byId, draw, h, unseen } from "/shared/dom.js";
import { avatar, colourOf, seatingOrder } from "/shared/players.js";

export { marks, strikes as besideTurn } from "./standing.js";

const ONE_ROW = 4;
const MOST_CARDS = 8;
const MOST_SLIPS = 24;

const box = h("div", { id: "known", hidden: true });

export const parts = [box];

export function show({ scene }) {
  const cards = scene.known_cards;
  const shown = cards.slice(-MOST_SLIPS);
  box.hidden = !cards.length;
  byId("turn").classList.toggle("with-cards", cards.length > 0);
  const more = cards.length > shown.length ? ` (${shown.length} of ${cards.length})` : "";
  draw(box, [cards, seatingOrder()], () => [
    h("h3", {}, `Cards seen so far${more}`),
    shown.length > MOST_CARDS
      ? h("ul.slips", {}, shown.map(slip))
      : h(shown.length > ONE_ROW ? "ul.many" : "ul", {}, shown.map(knownCard)),
  ]);
}

const slip = ({ author, item, seen_with }) =>
  h(
    "li.slip",
    {},
    avatar(author),
    unseen(`${author}’s`),
    h("strong", {}, item),
    h("span.with", {}, `with ${seen_with}`),
  );

function knownCard({ author, item, seen_with }) {
  return h(
    "li.card",
    { "--colour": colourOf(author) },
    h("span.author", {}, `${author}’s`),
    h(item.length > 14 ? "span.item.long" : "span.item", {}, item),
    h("span.holder", {}, "with ", h("strong", {}, seen_with)),
  );
}
