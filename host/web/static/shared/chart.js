// The totals after each round, a line to a player. Each line ends in its player's initials, so colour is not needed.

import { h, svg } from "./dom.js";
import { colourOf, initials, ranked, signed } from "./players.js";

const MARGIN = { side: 30, top: 26, bottom: 54 };
const BADGE = 20;
const LANE = 2 * BADGE + 3;
/** The share of the width that badges side by side may take. Past that they shrink. */
const MOST_FOR_LANES = 0.58;
const DIGIT_WIDTH = 14;
const MOST_LABELS = 8;

/** The rounds' totals, and the final ones if the game ended in mid-round or points were awarded after it. */
function columnsOf(scene) {
  const columns = scene.scores_by_round.map((scores, index) => ({ label: `Round ${index + 1}`, scores }));
  const last = columns.at(-1)?.scores;
  if (!last || scene.seats.some((seat) => last[seat.name] !== seat.score)) {
    columns.push({ label: "Final", scores: Object.fromEntries(scene.seats.map((seat) => [seat.name, seat.score])) });
  }
  return [{ label: "Start", scores: {} }, ...columns].map(({ label, scores }) => ({
    label,
    scores: new Map(Object.entries(scores)),
  }));
}

function ticksFor(least, most) {
  const rough = Math.max(1, (most - least) / 5);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= rough);
  const [first, last] = [Math.ceil(least / step), Math.floor(most / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** How many places to the right each badge must go, so as to cover no other. */
function lanesFor(heights) {
  const lanes = [];
  for (const height of heights) {
    const clashes = (lane) => lanes.some((other, at) => other === lane && Math.abs(heights[at] - height) < 2 * BADGE);
    let lane = 0;
    while (clashes(lane)) lane += 1;
    lanes.push(lane);
  }
  return lanes;
}

export function scoreChart(scene, width, height) {
  const [columns, seats] = [columnsOf(scene), ranked(scene.seats)];
  const totals = (seat) => columns.map((column) => column.scores.get(seat.name) ?? 0);
  const [least, most] = [Math.min(...seats.flatMap(totals), 0), Math.max(...seats.flatMap(totals), 1)];
  const plotHeight = height - MARGIN.top - MARGIN.bottom;
  const y = (score) => MARGIN.top + (plotHeight * (most - score)) / (most - least);
  const lanes = lanesFor(seats.map((seat) => y(seat.score)));
  const laneWidth = Math.min(LANE, (width * MOST_FOR_LANES) / Math.max(1, ...lanes));
  const right = width - MARGIN.side - Math.max(0.4, ...lanes) * laneWidth;
  const ticks = ticksFor(least, most);
  const left = MARGIN.side + DIGIT_WIDTH * Math.max(...ticks.map((tick) => signed(tick).length));
  const x = (column) => left + ((right - left) * column) / (columns.length - 1);
  const roomy = x(1) - x(0) > 100;
  const everyNth = Math.ceil(columns.length / MOST_LABELS);

  const grid = ticks.map((tick) => [
    svg("path", { class: tick ? "grid" : "grid zero", d: `M${left} ${y(tick)}H${right}` }),
    svg("text", { class: "tick", x: left - 12, y: y(tick) }, signed(tick)),
  ]);
  const labels = columns.map(({ label }, index) =>
    index % everyNth ? null : svg("text", { x: x(index), y: height - 16 }, roomy ? label : label.replace("Round ", "")),
  );
  const lines = seats.map((seat) => {
    const points = totals(seat)
      .map((score, index) => `${x(index)},${y(score)}`)
      .join(" ");
    const kind = scene.winners.includes(seat.name) ? "line winning" : "line";
    return svg("polyline", { class: kind, points, pathLength: 1, stroke: colourOf(seat.name) });
  });
  const badges = seats.map((seat, index) =>
    svg(
      "g",
      {
        class: "badge",
        transform: `translate(${right + lanes[index] * laneWidth} ${y(seat.score)}) scale(${laneWidth / LANE})`,
      },
      svg("circle", { r: BADGE, fill: colourOf(seat.name) }),
      svg("text", {}, initials(seat.name)),
    ),
  );
  const frame = { class: "chart", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return [svg("svg", frame, grid, labels, lines.reverse(), badges.reverse()), asTable(columns, seats, totals)];
}

function asTable(columns, seats, totals) {
  const heads = ["Player", ...columns.slice(1).map((column) => column.label)].map((text) => h("th", {}, text));
  const rows = seats.map((seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seat.name),
      totals(seat)
        .slice(1)
        .map((score) => h("td", {}, signed(score))),
    ),
  );
  return h("div.unseen", {}, h("table", {}, h("caption", {}, "Scores by round"), h("tr", {}, heads), rows));
}
