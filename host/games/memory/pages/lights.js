// A light for each word. They change in place, so that only a new one pops.

import { draw, h, icon } from "/shared/dom.js";

export const lights = h("div.lights", { id: "lights", role: "status", hidden: true });

export function showLights(got, bid) {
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
  draw(lights.querySelector(".tally"), got, () => `${got} of ${bid} ${bid === 1 ? "word" : "words"}`);
}
