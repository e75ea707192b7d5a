// The countdown changes in place, so that it can move smoothly.

import { draw, h, svg } from "./dom.js";

const URGENT_SECONDS = 10;

export function showCountdown(element, countdown) {
  element.hidden = !countdown;
  if (!countdown) return;
  const ring = (part) => svg("circle", { class: part, cx: 50, cy: 50, r: 45, pathLength: 1 });
  draw(element, [countdown.label, countdown.seconds], () => [
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ring("track"), ring("left")),
    h("span.seconds"),
    h("span.label", {}, countdown.label),
  ]);
  element.querySelector(".seconds").textContent = countdown.seconds_left;
  element.style.setProperty("--left", countdown.seconds_left / (countdown.seconds || 1));
  element.classList.toggle("urgent", countdown.seconds_left <= URGENT_SECONDS);
}
