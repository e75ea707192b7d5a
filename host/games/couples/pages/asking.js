// Asking for a card, and passing one.

import { draw, h } from "/shared/dom.js";

const whose = h("select", { id: "author", "aria-label": "Whose card", hidden: true });

export const fields = [whose];
export const questions = {
  ask: {
    placeholder: "Which card?",
    button: () => "Ask",
    // The host may have heard whose card it is, and want only the card.
    fields: (item) => ({ intent: whose.hidden ? "item" : "ask", item, ...(whose.value && { player: whose.value }) }),
    wording: (typed) => (whose.value ? `Does anyone have ${whose.value}'s ${typed}` : typed),
  },
  holder: { favourite: (me) => `${me} has it` },
  pass: { placeholder: "Or type its number", fields: (typed) => ({ intent: "card_number", number: typed }) },
};

export function showAuthors({ prompt, authors, seats }) {
  // A practice turn may have no authors.
  const names = authors.length ? authors : seats.map((seat) => seat.name);
  whose.hidden = prompt?.expect !== "ask" || prompt.intents.includes("item");
  const options = () => names.map((name) => h("option", { value: name }, `${name}’s`));
  if (!whose.hidden) draw(whose, names, () => [h("option", { value: "" }, "Whose?"), options()]);
}

export const passCard = (answering, { number }) => answering.say(`number ${number}`, { intent: "card_number", number });
