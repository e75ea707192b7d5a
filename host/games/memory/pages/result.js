// How the last list ended. It has its own name on it, because the next player's is above it.

import { draw, h, icon } from "/shared/dom.js";
import { avatar, counted, seatingOrder, signed } from "/shared/players.js";

/** A longer entry may run on into the next line. */
const LONGEST_UNBROKEN = 30;

export const result = h("div", { id: "last-list", role: "status", hidden: true });

export function showResult(last) {
  result.hidden = !last;
  result.classList.toggle("won", last?.points > 0);
  draw(result, [last, seatingOrder()], () =>
    last && [
      heading(last),
      group("missed", "cross", last.foul ? "Not said" : "Missed", last.missed),
      group("got", "tick", "Got", last.got),
    ],
  );
}

function heading({ player, partner, got, missed, points, foul, overruled, practice }) {
  const outcome = points > 0 ? "won" : foul ? "lost to a foul" : "lost";
  const facts = [
    partner && `with ${partner}`,
    `${got.length} of ${counted(got.length + missed.length, "word")}`,
    overruled && "by the table’s ruling",
  ];
  const whose = practice ? "if it counted" : partner && "each";
  return h(
    "div.outcome",
    {},
    avatar(player),
    h("div", {}, h("h3.whole", {}, `${player} ${outcome}`), h("p.whole", {}, facts.filter(Boolean).join(" · "))),
    h("p.points", {}, h("strong", {}, points > 0 ? `+${points}` : signed(points)), " ", whose),
  );
}

function group(kind, mark, label, entries) {
  const entry = (text) => [" ", h(text.length > LONGEST_UNBROKEN ? "span.entry.long" : "span.entry", {}, text)];
  return entries.length > 0 && h(`p.${kind}`, {}, h("strong", {}, icon(mark), label), entries.map(entry));
}
