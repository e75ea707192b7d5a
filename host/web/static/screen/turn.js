// During play: whose turn it is, the clock, and the game's own panel.

import { panels } from "/games/screen.js";
import { byId, draw, h } from "../shared/dom.js";
import { showCountdown } from "../shared/meters.js";
import { avatar, colourOf, listed, seatingOrder } from "../shared/players.js";

const LONG_NAME = 7;

byId("turn").append(...panels.flatMap((panel) => panel.parts ?? []));

export function showTurn(view) {
  const { scene } = view;
  const star = scene.seats.find((seat) => seat.has_turn);
  const others = scene.seats.filter((seat) => seat.role && seat !== star).map((seat) => `${seat.name} ${seat.role}`);
  const own = star ? panels.map((panel) => panel.besideTurn?.(star)) : [];
  const ownFacts = own.map((element) => element?.outerHTML);
  const facts = [scene.paused, star?.name, star?.role, ownFacts, others, scene.round, seatingOrder()];
  draw(byId("star"), facts, () => {
    if (scene.paused) return [h("span.avatar.pause", { "aria-hidden": "true" }), billing("Paused", "Take your time")];
    if (!star) return [h("img.mascot", { src: "/shared/logo.svg", alt: "" }), billing(...interval(scene))];
    const aside = [others.length > 0 && h("p.others", {}, listed(others)), own];
    return [avatar(star.name), billing(star.name, star.role || "it’s your turn", aside)];
  });
  byId("star").style.setProperty("--colour", star && !scene.paused ? colourOf(star.name) : "var(--sun)");
  showCountdown(byId("countdown"), scene.countdown);
  for (const panel of panels) panel.show?.(view);
}

const interval = ({ round }) =>
  round ? ["Well played!", `That was round ${round}`] : ["Get ready!", "We’re about to begin"];

function billing(name, doing, aside) {
  const squeeze = Math.min(1, (LONG_NAME / name.length) ** 0.6);
  return h("div.billing", {}, h("h2", { "--squeeze": squeeze }, name), h("p.doing", {}, doing), aside);
}
