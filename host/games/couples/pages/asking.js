// Asking for a card, and passing one.

import { draw, h } from "/shared/dom.js";

const whose = h("select", { id: "author", "aria-label": "Whose card", hidden: true });

export const fields = [whose];
export const questions = {
  ask: {
    placeholder: "Which card?",
    // A practice turn has no authors to choose from, so there the whole ask is typed.
    button: (scene) => (scene.authors.length ? "Ask" : "Send"),
    wording: (typed) => (whose.hidden ? typed : `Does anyone have ${whose.value}'s ${typed}`),
  },
};

export function showAuthors(scene) {
  const authors = scene.prompt?.expect === "ask" ? scene.authors : [];
  whose.hidden = !authors.length;
  whose.required = authors.length > 0;
  const options = () => authors.map((name) => h("option", { value: name }, `${name}’s`));
  if (authors.length) draw(whose, authors, () => [h("option", { value: "" }, "Whose?"), options()]);
}

export const passCard = (answering, card) => answering.say(`number ${card.number}`);
