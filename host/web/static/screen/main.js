import { Captions } from "../shared/captions.js";
import { byId, draw, h, icon, showOnly } from "../shared/dom.js";
import { Door } from "../shared/door.js";
import { Link } from "../shared/link.js";
import { roundOf, seatPlayers } from "../shared/players.js";
import { showFinale } from "./finale.js";
import { fit, isTooTall } from "./fit.js";
import { showScoreboard } from "./scoreboard.js";
import { showTurn } from "./turn.js";
import { joinCorner, showWelcome } from "./welcome.js";

const TROUBLES = {
  lost: "The laptop is not answering. Trying again…",
  stopped: "The game has stopped. Run “unplug resume” to carry on.",
};

let view = null;

const link = new Link({
  hello: () => ({ page: "screen", code: door.code, token: "" }),
  onMessage(message) {
    if (message.type === "refused") door.shut(message.text);
    if (message.type !== "view") return;
    view = message;
    door.opened();
    showOnly(byId("pages"), "table");
    render();
  },
  onTrouble(trouble) {
    const finished = trouble === "stopped" && view?.scene.status === "over";
    const text = finished ? "" : (TROUBLES[trouble] ?? "");
    draw(byId("trouble"), text, () => text);
    if (!trouble || !view) return;
    // Nobody is there to hear an answer or keep time, and a game that has stopped cannot be joined.
    const invitation = trouble === "stopped" ? null : view.invitation;
    view = { ...view, invitation, scene: { ...view.scene, prompt: null, countdown: null } };
    render();
  },
});
const captions = new Captions(byId("captions"), () => fitCaptions(byId("captions")));
const door = new Door({ onCode: () => link.open(), onShut: () => showOnly(byId("pages"), "door") });

function stageFor({ scene, waiting_for }) {
  if (scene.paused) return "turn";
  if (waiting_for.length || scene.status === "lobby") return "welcome";
  return scene.status === "over" ? "finale" : "turn";
}

function render() {
  const { scene } = view;
  const stage = stageFor(view);
  seatPlayers(view);
  byId("title").textContent = scene.title;
  byId("round").textContent = scene.status === "playing" ? roundOf(scene) : "";
  byId("footnote").textContent = scene.footnote;
  showPrompt(scene.prompt ?? {});
  const invitation = stage === "welcome" ? null : view.invitation;
  draw(byId("join"), [invitation], () => (invitation ? joinCorner(invitation) : null));
  showScoreboard(view);
  showOnly(byId("stage"), stage);
  ({ welcome: showWelcome, turn: showTurn, finale: showFinale })[stage](view, render);
  captions.update(scene.captions);
  fit(byId("players"), 0.7);
  fit(byId(stage), 0.4);
  fitCaptions(byId("captions"));
}

function showPrompt({ question = "", hint = "" }) {
  const advice = question.includes(hint) || /\bSay\b/.test(question) ? "" : hint;
  const words = () => h("span", {}, h("strong", {}, question), " ", advice);
  draw(byId("hint"), [question, advice], () => (question || advice ? [icon("microphone"), words()] : null));
  fit(byId("hint"), 0.7);
}

/** The newest line is shown whole, with as many before it as there is room for. */
function fitCaptions(box) {
  const lines = [...box.children];
  lines.forEach((line) => line.classList.toggle("unseen", line !== lines.at(-1)));
  fit(box, 0.55);
  for (const line of lines.reverse().slice(1)) {
    line.classList.remove("unseen");
    if (isTooTall(box)) return line.classList.add("unseen");
  }
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
addEventListener("resize", () => view && render());
document.fonts.addEventListener("loadingdone", () => view && render());
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
door.knock();
