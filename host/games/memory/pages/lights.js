// A light for each word. They change in place, so that only a new one pops.

import { draw, h, icon } from "/shared/dom.js";
import { counted } from "/shared/players.js";

export const lights = h("div.lights", { id: "lights", role: "status", hidden: true });

export function showLights({ words_got, words_bid: bid, slips_read }) {
  const isReading = Number.isInteger(slips_read);
  const got = isReading ? slips_read : words_got;
  lights.classList.toggle("reading", isReading);
  lights.hidden = !bid;
  draw(lights, bid, () => [
    h(
      "span.bulbs",
      { "--count": bid },
      Array.from({ length: bid }, () => h("span.light", {}, icon("tick"))),
    ),
    h("span.tally"),
  ]);
  lights.querySelectorAll(".light").forEach((light, index) => light.classList.toggle("lit", index < got));
  const tally = isReading ? `${got} of ${counted(bid, "slip")} read` : `${got} of ${counted(bid, "word")}`;
  draw(lights.querySelector(".tally"), tally, () => tally);
}
