import { panels } from "/games/screen.js";
import { byId, draw, h } from "../shared/dom.js";
import { playerOf, playerRow, ranked } from "../shared/players.js";

const ROOMY_UP_TO = 7;
const PLACES_IN_LOBBY = 4;

let lastScores = new Map();

export function showScoreboard(view) {
  const { status, seats } = view.scene;
  const list = byId("players");
  const changed = draw(list, [status, seats, view.players, view.waiting_for], () =>
    status === "lobby" || !seats.length ? lobbyRows(view) : scoreRows(view),
  );
  if (!changed) return;
  list.classList.toggle("crowded", list.children.length > ROOMY_UP_TO);
  list.style.setProperty("--rows", list.children.length);
  lastScores = new Map(seats.map((seat) => [seat.name, seat.score]));
}

function lobbyRows({ players, waiting_for, open }) {
  const rows = players.map((player) => playerRow(player, null, { writing: waiting_for.includes(player.name) }));
  const empty = open ? Math.max(0, PLACES_IN_LOBBY - rows.length) : 0;
  return [rows, Array.from({ length: empty }, () => h("li.player.vacant", {}, "Free seat"))];
}

function scoreRows(view) {
  const { status, seats } = view.scene;
  const best = Math.max(...seats.map((seat) => seat.score));
  const level = seats.every((seat) => seat.score === best);
  const shown = status === "over" ? ranked(seats).map(({ name, score }) => ({ name, score })) : seats;
  return shown.map((seat) =>
    playerRow(playerOf(view, seat.name), seat, {
      panels,
      crown: seat.score === best && !level,
      writing: view.waiting_for.includes(seat.name),
      scored: (lastScores.get(seat.name) ?? seat.score) !== seat.score,
    }),
  );
}
