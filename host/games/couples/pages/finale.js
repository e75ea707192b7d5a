// The couples that were won, under the winner's name.

import { fit, isTooTall } from "/screen/fit.js";
import { byId, draw, h } from "/shared/dom.js";
import { colourOf, seatingOrder } from "/shared/players.js";

const LEAST_SCALE = 0.4;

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

/** The finale shrinks only as far as one couple needs. Those that then have no room are counted. */
function fitCouples(finale) {
  const slips = [...list.children].filter((each) => each !== more);
  const showFirst = (count) => {
    slips.forEach((each, at) => (each.hidden = at >= count));
    more.hidden = count === slips.length;
    more.textContent = `and ${slips.length - count} more`;
  };
  showFirst(1);
  fit(finale, LEAST_SCALE);
  for (let count = slips.length; count > 0; count--) {
    showFirst(count);
    if (!isTooTall(finale)) return;
  }
}
