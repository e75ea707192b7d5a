// The parts of the page that fold away: the game's own, and the scores.

import { panels } from "/games/phone.js";
import { scoreChart } from "../shared/chart.js";
import { byId, draw } from "../shared/dom.js";
import { honours } from "../shared/honours.js";
import { playerOf, playerRow, ranked } from "../shared/players.js";
import { fill } from "./folds.js";

byId("plot").before(...panels.flatMap((panel) => panel.folds ?? []));

/** With no seat, every secret is wiped from the page. */
export function showSecrets(seat, answering) {
  for (const panel of panels) panel.showSecrets?.(seat ?? {}, answering);
}

export function showTable(view) {
  const { scene } = view;
  const over = scene.status === "over";
  const seats = over ? ranked(scene.seats).map(({ name, score }) => ({ name, score })) : scene.seats;
  const rows =
    scene.status === "lobby"
      ? view.players.map((player) => [player])
      : seats.map((seat) => [playerOf(view, seat.name), seat]);
  const row = ([player, seat]) =>
    playerRow(player, seat, {
      panels,
      crown: over && scene.winners.includes(player.name),
      writing: view.waiting_for.includes(player.name),
    });
  fill(byId("scores"), rows, row, [view.waiting_for, scene.winners]);
  byId("honours").hidden = !(scene.finale?.awards.length || scene.finale?.tally);
  draw(byId("honours"), [scene.finale], () => scene.finale && honours(scene.finale));
  byId("plot").hidden = !over;
  draw(byId("plot"), over && [seats, scene.scores_by_round, scene.winners], () => over && scoreChart(scene, 520, 360));
}
