// The open question, whoever it is for, and what the host said on the way to it. Neither needs Captions.

import { byId, draw } from "../shared/dom.js";
import { kindOf } from "./questions.js";

/** What the host said as the writing form opened, which the form says too. */
let saidByForm = null;

function wording(prompt, me) {
  if (!prompt || kindOf(prompt).onlyWaits) return "";
  const text = prompt.question || prompt.hint;
  return [null, me].includes(prompt.player) || text.includes(prompt.player) ? text : `For ${prompt.player}: ${text}`;
}

export function showAsked({ scene, seat }, { captions, busy }) {
  const { prompt } = scene;
  const question = busy ? "" : wording(prompt, seat.name);
  draw(byId("hint"), question, () => question);
  byId("hint").classList.toggle("quiet", ![null, seat.name].includes(prompt?.player));

  const asked = question && (prompt.question || prompt.hint);
  const said = scene.just_said.filter((line) => line !== asked).join(" ");
  saidByForm = seat.assignment ? (saidByForm ?? (prompt && said)) : null;
  const shown = captions || (busy && said === saidByForm) ? "" : said;
  if (draw(byId("said"), shown, () => shown)) byId("said").scrollTop = 0;
}
