// A list under a heading, which folds away out of a neighbour's sight.

import { draw, h } from "../shared/dom.js";
import { seatingOrder } from "../shared/players.js";

export const fold = (id, heading, list = "ul") =>
  h("details", { id, open: true, hidden: true }, h("summary", {}, heading), h(list));

/** With no entries it is hidden. True if anything changed. */
export function fill(fold, entries, render, facts = null) {
  fold.hidden = !entries.length;
  return draw(fold.lastElementChild, [entries, seatingOrder(), facts], () => entries.map(render));
}

export function reveal(fold) {
  fold.open = true;
  requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
}
