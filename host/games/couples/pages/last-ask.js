// The last ask and what came of it. It stays until the next move.

import { draw, h, icon } from "/shared/dom.js";
import { avatar, seatingOrder } from "/shared/players.js";
import { strikes } from "./standing.js";

export const lastAsk = h("div", { id: "last-ask", hidden: true });

export function showLastAsk({ last_ask: last }) {
  lastAsk.hidden = !last;
  lastAsk.dataset.kind = last?.kind ?? "";
  draw(lastAsk, [last, seatingOrder()], () =>
    last
      ? [
          avatar(last.player),
          h("div.words", {}, h("p.move", {}, last.move), last.outcome ? h("p.outcome", {}, last.outcome) : null),
          last.kind === "match" && icon("tick"),
          last.strikes > 0 && strikes(last),
        ]
      : null,
  );
}
