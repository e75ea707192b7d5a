import { panels } from "/games/screen.js";
import { scoreChart } from "../shared/chart.js";
import { byId, draw, h, icon } from "../shared/dom.js";
import { honours } from "../shared/honours.js";
import { colourOf, counted, seatingOrder, victory } from "../shared/players.js";

const CONFETTI = 36;
const UPRIGHT = matchMedia("(orientation: portrait)");
/** There is no room for the awards and the chart at once, so they take turns. */
const AWARDS_MS = 20000;
const CHART_MS = 8000;

let chartsTurn = false;
let turnTimer = 0;

export function showFinale(view, render) {
  const { scene } = view;
  const { winners, seats, finale } = scene;
  const best = seats.find((seat) => seat.name === winners[0]);
  const chartWidth = UPRIGHT.matches ? 520 : 860;
  const hasHonours = Boolean(finale?.awards.length || finale?.tally);
  const isNew = draw(byId("finale"), [winners, seats, finale, scene.scores_by_round, chartWidth, seatingOrder()], () => [
    h(
      "div.victory",
      {},
      icon("crown"),
      h("h2.whole", {}, finale?.headline || victory(winners)),
      best && h("p", {}, counted(best.score, "point")),
    ),
    h("div.plot", {}, scoreChart(scene, chartWidth, 320)),
    hasHonours && h("div.honours", {}, honours(finale)),
    ...panels.flatMap((panel) => panel.finaleParts ?? []),
    best &&
      h(
        "div.confetti",
        { "aria-hidden": "true" },
        Array.from({ length: CONFETTI }, (_, at) => scrap(seats, at)),
      ),
  ]);
  if (isNew) takeTurns(false, hasHonours && scene.scores_by_round.length > 1, render);
  byId("finale").classList.toggle("honouring", hasHonours && !chartsTurn);
  for (const panel of panels) panel.showFinale?.(view);
}

function takeTurns(chart, again, render) {
  chartsTurn = chart;
  clearTimeout(turnTimer);
  const swap = () => (takeTurns(!chart, again, render), render());
  if (again) turnTimer = setTimeout(swap, chart ? CHART_MS : AWARDS_MS);
}

const scrap = (seats, index) =>
  h("i", {
    "--colour": colourOf(seats[index % seats.length].name),
    "--across": `${(index * 100) / CONFETTI}%`,
    "--delay": `${Math.random() * 1.5}s`,
    "--spin": `${Math.random() * 4 - 2}turn`,
  });
