// A finished game's awards, and the evening's tally.

import { h } from "./dom.js";
import { colourOf, listed } from "./players.js";

export function honours({ awards = [], tally = "" }) {
  return [awards.length > 0 && h("ul.awards", {}, awards.map(award)), tally ? h("p.tonight", {}, tally) : null];
}

const award = ({ title, players, reason }) =>
  h(
    "li",
    { "--colour": colourOf(players[0]) },
    h("span.title", {}, title),
    h("strong", {}, listed(players)),
    h("span.reason", {}, reason),
  );
