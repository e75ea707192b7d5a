// What is going on at this moment, from this seat.

import { panels } from "/games/phone.js";
import { Captions } from "../shared/captions.js";
import { byId, draw, h, unseen } from "../shared/dom.js";
import { showCountdown } from "../shared/meters.js";
import { avatar, colourOf, roundOf, signed, victory } from "../shared/players.js";
import { kindOf } from "./questions.js";
import { writingNews } from "./writing.js";

const BUZZ_MS = 150;

const log = byId("captions");
const lines = new Captions(log, showNewest);

byId("now").append(...panels.flatMap((panel) => panel.parts ?? []));

function news(view) {
  const { scene, seat } = view;
  const star = scene.seats.find((each) => each.has_turn);
  if (scene.paused) return ["Paused", ""];
  if (writingNews(view)) return writingNews(view);
  if (scene.status === "lobby") return ["You’re in!", "Play is out loud. This phone keeps your secrets."];
  if (scene.status === "over") {
    if (scene.finale?.headline) return [scene.finale.headline, ""];
    const won = scene.winners.includes(seat.name);
    return won && scene.winners.length === 1 ? ["You win!", ""] : [victory(scene.winners), ""];
  }
  if (!star) return [scene.title, roundOf(scene)];
  const roles = scene.seats.filter((each) => each.role).map((each) => `${each.name} ${each.role}`);
  const detail = kindOf(scene.prompt).onlyWaits ? scene.prompt.hint : roles.join(" · ");
  return [star.name === seat.name ? "Your turn!" : `${star.name}’s turn`, detail];
}

export function showNow(view, captions) {
  const { scene, seat } = view;
  const mine = scene.status === "lobby" ? null : scene.seats.find((each) => each.name === seat.name);
  const where = [scene.title, scene.status === "playing" && roundOf(scene)].filter(Boolean).join(" · ");
  draw(byId("me"), [seat.name, colourOf(seat.name), where, mine], () => [
    avatar(seat.name),
    h("div", {}, h("h1", {}, seat.name), h("p.quiet", {}, where)),
    scene.status === "playing" && mine && panels.map((panel) => panel.besideMe?.(mine)),
    mine && h("p.score", {}, signed(mine.score), unseen(" points")),
  ]);

  const [heading, detail] = news(view);
  const myTurn = Boolean(mine?.has_turn) && !scene.paused && scene.status === "playing";
  const headline = () => [h("h2", {}, heading), detail ? h("p.quiet", {}, detail) : null];
  // Over the writing form, Paused stays in sight by itself, and the writer keeps their place.
  const urgent = scene.status === "over" || (scene.paused && byId("writing").hidden);
  if (draw(byId("news"), [heading, detail], headline) && urgent) toTheTop();
  if (myTurn && !byId("now").classList.contains("mine")) beckon();
  byId("now").classList.toggle("mine", myTurn);
  showCountdown(byId("countdown"), scene.countdown);

  const word = captions ? seat.word : null;
  byId("word").hidden = !word;
  if (draw(byId("word"), word, () => word) && word) toTheTop();
  const appeared = log.hidden && captions;
  log.hidden = !captions;
  byId("want-captions").setAttribute("aria-pressed", captions);
  if (appeared) showNewest();
  lines.update(scene.captions);
}

function toTheTop() {
  byId("content").scrollTop = 0;
}

function beckon() {
  toTheTop();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

/** The box grows to hold a long line, which is shown from its beginning. */
function showNewest() {
  log.style.setProperty("--newest", `${log.lastElementChild?.offsetHeight ?? 0}px`);
  log.scrollTop = log.lastElementChild?.offsetTop ?? 0;
}
