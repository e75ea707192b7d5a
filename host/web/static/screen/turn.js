// During play: whose turn it is, the clock, and the game's own panel.

import { panels } from "/games/screen.js";
import { byId, draw, h } from "../shared/dom.js";
import { showCountdown } from "../shared/meters.js";
import { avatar, colourOf, listed, seatingOrder } from "../shared/players.js";
import { fit, isTooTall } from "./fit.js";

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
    const aside = [others.length > 0 && h("p.others.whole", {}, listed(others)), own];
    return [avatar(star.name), billing(star.name, star.role || "it’s your turn", aside)];
  });
  byId("star").style.setProperty("--colour", star && !scene.paused ? colourOf(star.name) : "var(--sun)");
  showCountdown(byId("countdown"), scene.countdown);
  for (const panel of panels) panel.show?.(view);
  makeRoom(byId("turn"));
}

/** The spotlight gives way to the game's panel before any text is made smaller. */
function makeRoom(turn) {
  turn.classList.remove("tight");
  fit(turn, 1);
  turn.classList.toggle("tight", isTooTall(turn));
}

const interval = ({ round }) =>
  round ? ["Well played!", `That was round ${round}`] : ["Get ready!", "We’re about to begin"];

const billing = (name, doing, aside) => h("div.billing", {}, h("h2.whole", {}, name), h("p.doing", {}, doing), aside);
