// How a player looks, and how names and numbers are written.

import { h, icon, unseen } from "./dom.js";

const COLOURS = [
  "#ff8fb1",
  "#5fd4ff",
  "#7ee787",
  "#ffab5e",
  "#c6a4ff",
  "#4fe3c8",
  "#f5ee8a",
  "#ff9c8a",
  "#9db4ff",
  "#f59bf0",
  "#c3e85a",
  "#e8cdb0",
];
const NOBODY = "#cfc6e8";
const WINNERS_NAMED = 3;

let seating = [];
let colours = new Map();
const seatedInitials = new Map();

export function seatPlayers(view) {
  seating = view.players.map((player) => player.name);
  colours = new Map(Object.entries(view.colours));
  seatedInitials.clear();
  for (const name of seating) seatedInitials.set(name, freeInitials(name));
}

/** For `draw`: all that colours and initials depend on. */
export const seatingOrder = () => [seating, [...colours]];

export const colourOf = (name) => COLOURS[colours.get(name)] ?? NOBODY;

const letters = (name) => name.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? ["?"];
const surname = (name) => name.match(/[ -]([\p{L}\p{N}])/u)?.[1].toUpperCase();

export const initials = (name) => seatedInitials.get(name) ?? freeInitials(name);

/** One letter. Where that is shared, the surname's too, or else one that tells the names apart. No two are the same. */
function freeInitials(name) {
  const own = letters(name);
  const rivals = seating.filter((other) => other !== name && letters(other)[0] === own[0]);
  const first = own[0].toUpperCase();
  if (!rivals.length) return first;
  const telling = own.filter((letter, at) => rivals.every((other) => letters(other)[at] !== letter));
  const ownSurname = surname(name) && rivals.every((other) => surname(other) !== surname(name)) ? [surname(name)] : [];
  const choices = [...ownSurname, ...telling, "", ...own.slice(1)].map((second) => first + second);
  const taken = [...seatedInitials.values()];
  return choices.find((choice) => !taken.includes(choice)) ?? first + (taken.length + 1);
}

export function avatar(name) {
  const face = h(initials(name).length > 1 ? "span.two-letters" : "span", {}, initials(name));
  return h("span.avatar", { "--colour": colourOf(name), "aria-hidden": "true" }, face);
}

export const signed = (points) => (points < 0 ? `−${-points}` : `${points}`);

export const counted = (count, noun) => `${signed(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

export const listed = (names) => (names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0]);

export const ranked = (seats) => [...seats].sort((a, b) => b.score - a.score);

export function victory(winners) {
  if (winners.length > WINNERS_NAMED) return `${winners.length} players share the win!`;
  return winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}!` : "Game over";
}

export function roundOf({ round, rounds }) {
  const last = Math.max(round, rounds);
  return round && last > 1 ? `Round ${round} of ${last}` : "";
}

/** A row of a scoreboard. `seat` is missing in the lobby. */
export function playerRow(player, seat, { panels = [], crown, writing, scored }) {
  const marks = [
    seat?.role ? h("span.role", {}, seat.role) : null,
    seat && panels.map((panel) => panel.marks?.(seat)),
    writing && h("span.writing", {}, icon("pen"), "writing"),
    player.captions ? icon("captions", "has captions on") : player.phone && icon("phone", "has a phone"),
  ];
  return h(
    seat?.has_turn ? "li.player.has-turn" : "li.player",
    { "--colour": colourOf(player.name), "aria-current": seat?.has_turn ? "true" : null },
    avatar(player.name),
    crown && icon("crown", "in the lead"),
    h("span.who", {}, h("span.name.whole", {}, player.name), h("span.marks", {}, marks)),
    seat && h(scored ? "span.score.scored" : "span.score", {}, signed(seat.score), unseen(" points")),
  );
}

/** Each seat of the scene, with what is known of its phone. */
export const playerOf = (view, name) => view.players.find((player) => player.name === name) ?? { name };
