import { fill, fold, reveal } from "/phone/folds.js";
import { h } from "/shared/dom.js";
import { colourOf } from "/shared/players.js";
import { passCard, showAuthors } from "./asking.js";

export { fields, questions } from "./asking.js";
export { marks, strikes as besideMe } from "./standing.js";

const handFold = fold("hand", "Your hand");
const writtenFold = fold("written", "Couples in your name");
const pileFold = fold("pile", "Your pile");
const knownFold = fold("known", "Cards seen so far");

export const folds = [handFold, writtenFold, pileFold, knownFold];

export function show({ scene }) {
  fill(knownFold, scene.status === "over" ? [] : scene.known_cards, ({ author, item, seen_with }) =>
    h("li", {}, h("span", {}, `${author}’s `, h("strong", {}, item)), h("span.quiet", {}, `with ${seen_with}`)),
  );
  showAuthors(scene);
}

export function showSecrets({ hand = [], written = [], pile = [] }, answering) {
  const pass = answering.awaited === "pass" ? (card) => passCard(answering, card) : null;
  handFold.firstElementChild.textContent = pass ? "Tap the card to pass" : "Your hand";
  if (fill(handFold, hand, (card) => h("li", {}, heldCard(card, pass)), Boolean(pass)) && pass) reveal(handFold);
  fill(writtenFold, written, ([first, second]) => h("li", {}, first, h("span.and", {}, " & "), second));
  fill(pileFold, pile, (entry) => h("li", {}, entry));
}

function heldCard(card, pass) {
  return h(
    pass ? "button.card" : "div.card",
    { "--colour": colourOf(card.author), ...(pass && { type: "button", onclick: () => pass(card) }) },
    h("span.author", {}, `${card.author}’s`),
    h("span.item", {}, card.item),
    h("span.number", {}, `No. ${card.number}`),
  );
}
