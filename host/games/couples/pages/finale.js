// The couples that were won, under the winner's name.

import { fit, isTooTall } from "/screen/fit.js";
import { byId, draw, h } from "/shared/dom.js";
import { colourOf, seatingOrder } from "/shared/players.js";

const list = h("ul");
const more = h("li.more");
const box = h("div", { id: "couples-won", hidden: true }, list);

export const finaleParts = [box];

export function showFinale({ scene }) {
  const couples = scene.couples_won ?? [];
  box.hidden = !couples.length;
  // One round's chart is only straight lines, and the couples have better use for its room.
  box.classList.toggle("instead", couples.length > 0 && scene.scores_by_round.length <= 1);
  draw(list, [couples, seatingOrder()], () => [couples.map(slip), more]);
  if (couples.length) fitCouples(byId("finale"));
}

const slip = ({ player, item, partner }) =>
  h("li", { "--colour": colourOf(player) }, h("strong", {}, `${item} & ${partner}`), h("span.who", {}, player));

/** Those that there is no room for are only counted. The winner's come first. */
function fitCouples(finale) {
  const slips = [...list.children].filter((each) => each !== more);
  for (const each of slips) each.hidden = false;
  more.hidden = true;
  fit(finale, 1);
  for (let shown = slips.length - 1; shown > 0 && isTooTall(finale); shown--) {
    slips[shown].hidden = true;
    more.hidden = false;
    more.textContent = `and ${slips.length - shown} more`;
  }
}
