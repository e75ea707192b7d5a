import { panels } from "/games/screen.js";
import { scoreChart } from "../shared/chart.js";
import { byId, draw, h, icon } from "../shared/dom.js";
import { honours } from "../shared/honours.js";
import { colourOf, counted, seatingOrder, victory } from "../shared/players.js";

const CONFETTI = 36;
const UPRIGHT = matchMedia("(orientation: portrait)");

export function showFinale(view) {
  const { scene } = view;
  const { winners, seats, finale } = scene;
  const best = seats.find((seat) => seat.name === winners[0]);
  const chartWidth = UPRIGHT.matches ? 520 : 860;
  draw(byId("finale"), [winners, seats, finale, scene.scores_by_round, chartWidth, seatingOrder()], () => [
    h(
      "div.victory",
      {},
      icon("crown"),
      h("h2.whole", {}, finale?.headline || victory(winners)),
      best && h("p", {}, counted(best.score, "point")),
    ),
    h("div.plot", {}, scoreChart(scene, chartWidth, 320)),
    finale && h("div.honours", {}, honours(finale)),
    ...panels.flatMap((panel) => panel.finaleParts ?? []),
    best &&
      h(
        "div.confetti",
        { "aria-hidden": "true" },
        Array.from({ length: CONFETTI }, (_, at) => scrap(seats, at)),
      ),
  ]);
  for (const panel of panels) panel.showFinale?.(view);
}

const scrap = (seats, index) =>
  h("i", {
    "--colour": colourOf(seats[index % seats.length].name),
    "--across": `${(index * 100) / CONFETTI}%`,
    "--delay": `${Math.random() * 1.5}s`,
    "--spin": `${Math.random() * 4 - 2}turn`,
  });
