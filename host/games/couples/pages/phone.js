import { fill, fold, reveal } from "/phone/folds.js";
import { h } from "/shared/dom.js";
import { colourOf, counted } from "/shared/players.js";
import { passCard, showAuthors } from "./asking.js";
import { lastAsk, showLastAsk } from "./last-ask.js";

export { fields, questions } from "./asking.js";
export { marks, strikes as besideMe } from "./standing.js";

const handFold = fold("hand", "Your hand");
const writtenFold = fold("written", "Couples in your name");
const pileFold = fold("pile", "Your pile this round");
const knownFold = fold("known", "Known cards");
const wonFold = fold("won", "The couples");

let wasLooking = false;

export const parts = [lastAsk];
export const folds = [wonFold, handFold, writtenFold, pileFold, knownFold];

export function show({ scene }) {
  showLastAsk(scene);
  fill(knownFold, scene.status === "over" ? [] : [...scene.known_cards].reverse(), knownCard);
  fill(wonFold, scene.couples_won ?? [], wonCouple);
  showAuthors(scene);
}

export function showSecrets({ hand = [], written = [], pile = [] }, answering) {
  const pass = answering.awaited === "pass" ? (card) => passCard(answering, card) : null;
  const [passed, kept] = [hand.filter((card) => card.passed_by), hand.filter((card) => !card.passed_by)];
  const heading = passed.length ? `Your hand: ${counted(passed.length, "new card")}, new numbers` : "Your hand";
  handFold.firstElementChild.textContent = pass ? "Tap the card to pass" : heading;
  const changed = fill(handFold, [...passed, ...kept], (card) => h("li", {}, heldCard(card, pass)), Boolean(pass));
  if (changed && pass) reveal(handFold);
  const looking = answering.awaited === "ready" && passed.length > 0;
  if (looking && !wasLooking) showNewCard();
  wasLooking = looking;
  fill(writtenFold, written, ([first, second]) => h("li", {}, first, h("span.and", {}, " & "), second));
  fill(pileFold, pile, (entry) => h("li", {}, entry));
}

/** A hand that was folded away stays folded: a neighbour may be looking. */
function showNewCard() {
  const card = handFold.querySelector("li");
  requestAnimationFrame(() => (handFold.open ? card : handFold).scrollIntoView({ block: "nearest" }));
}

const knownCard = ({ author, item, seen_with }) =>
  h("li", {}, h("span", {}, `${author}’s `, h("strong", {}, item)), h("span.quiet", {}, `last seen with ${seen_with}`));

const wonCouple = ({ player, item, partner }) =>
  h("li", {}, h("span", {}, item, h("span.and", {}, " & "), partner), h("span.quiet", {}, player));

function heldCard(card, pass) {
  return h(
    pass ? "button.card" : "div.card",
    { "--colour": colourOf(card.author), ...(pass && { type: "button", onclick: () => pass(card) }) },
    h("span.author", {}, `${card.author}’s`),
    h("span.item", {}, card.item),
    h("span.number", {}, card.passed_by ? h("strong.new", {}, "New") : null, `No. ${card.number}`),
  );
}
