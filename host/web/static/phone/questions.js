// How each kind of question is answered, by the name that a prompt's `expect` gives it.

import { panels } from "/games/phone.js";

const USUAL = {
  placeholder: "Or type an answer",
  /** True where time is merely passing, and there is nothing to answer. */
  onlyWaits: false,
  /** True where what is left in the box counts without a tap on Send. */
  takesUnsent: false,
  button: () => "Send",
  /** The choice that this player is likeliest to want, which goes first. */
  favourite: () => null,
  /** What the form means: an `intent` and its slots, from the typed text and the prompt. Null for a sentence. */
  fields: () => null,
  /** The same in words, for the captions. */
  wording: (typed) => typed,
};
const KINDS = Object.assign({ names: { placeholder: "Names" } }, ...panels.map((panel) => panel.questions));

export const kindOf = (prompt) => ({ ...USUAL, ...KINDS[prompt?.expect] });
