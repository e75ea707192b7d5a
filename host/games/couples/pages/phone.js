import { fill, fold, reveal } from "/phone/folds.js";
import { draw, h } from "/shared/dom.js";
import { colourOf } from "/shared/players.js";

export { marks, strikes as besideMe } from "./standing.js";

const handFold = fold("hand", "Your hand");
const writtenFold = fold("written", "Couples in your name");
const pileFold = fold("pile", "Your pile");
const knownFold = fold("known", "Cards seen so far");
const whose = h("select", { id: "author", "aria-label": "Whose card", hidden: true });

export const folds = [handFold, writtenFold, pileFold, knownFold];
export const fields = [whose];
export const questions = {
  ask: {
    placeholder: "Which card?",
    // A practice turn has no authors to choose from, so there the whole ask is typed.
    button: (scene) => (scene.authors.length ? "Ask" : "Send"),
    wording: (typed) => (whose.hidden ? typed : `Does anyone have ${whose.value}'s ${typed}`),
  },
};

export function show({ scene }) {
  fill(knownFold, scene.status === "over" ? [] : scene.known_cards, ({ author, item, seen_with }) =>
    h("li", {}, h("span", {}, `${author}’s `, h("strong", {}, item)), h("span.quiet", {}, `with ${seen_with}`)),
  );
  const authors = scene.prompt?.expect === "ask" ? scene.authors : [];
  whose.hidden = !authors.length;
  whose.required = authors.length > 0;
  const options = () => authors.map((name) => h("option", { value: name }, `${name}’s`));
  if (authors.length) draw(whose, authors, () => [h("option", { value: "" }, "Whose?"), options()]);
}

export function showSecrets({ hand = [], written = [], pile = [] }, answering) {
  const pass = answering.awaited === "pass" ? (card) => answering.say(`number ${card.number}`) : null;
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
