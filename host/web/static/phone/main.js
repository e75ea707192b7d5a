import { panels } from "/games/phone.js";
import { byId, draw, showOnly } from "../shared/dom.js";
import { Door } from "../shared/door.js";
import { Link } from "../shared/link.js";
import { seatPlayers } from "../shared/players.js";
import { recall, remember } from "../shared/storage.js";
import { Answering } from "./answering.js";
import { showAsked } from "./asked.js";
import { Choosing } from "./choosing.js";
import { showNow } from "./now.js";
import { showSecrets, showTable } from "./sections.js";
import { Writing } from "./writing.js";

const TOAST_MS = 6000;
const TROUBLES = {
  lost: "Reconnecting… Is this phone still on the laptop’s Wi-Fi?",
  stopped: "The game has stopped. If it is resumed, this page comes back by itself.",
};

let view = null;
let trouble = null;
let toastTimer = 0;

const wantsCaptions = () => recall("captions") === true;
const token = () => (recall("seat")?.code === door.code ? recall("seat").token : "");

const link = new Link({
  hello: () => ({ page: "phone", code: door.code, token: token(), captions: wantsCaptions() }),
  onMessage: (message) => HANDLERS[message.type]?.(message),
  onTrouble(now) {
    if (now === trouble) return;
    trouble = now;
    const over = trouble && view?.scene.status === "over";
    const text = over ? "That’s the game! Scan the new code to play another." : (TROUBLES[trouble] ?? "");
    draw(byId("trouble"), text, () => text);
    if (!trouble || !view?.seat) return;
    // Neither a list word nor a question may outlast the connection.
    view = { ...view, seat: { ...view.seat, word: null }, scene: { ...view.scene, prompt: null, countdown: null } };
    render();
  },
});
const door = new Door({ onCode: () => link.open(), onShut: shut });
const choosing = new Choosing(send);
const answering = new Answering(send);
const writing = new Writing({
  send,
  sendQuietly: (message) => link.send(message),
  onChange: render,
  isStrayTap: () => answering.sight.forgetYesOrNo(),
});

const HANDLERS = {
  view(message) {
    view = message;
    door.opened();
    render();
  },
  refused: ({ text }) => door.shut(text),
  resumed: reportCaptions, // there was no new hello, and they may have been switched during the break
  seated: (message) => remember("seat", { code: door.code, token: message.token }),
  unseated({ text }) {
    remember("seat", null);
    writing.forget();
    choosing.complain(text);
  },
  notice({ text }) {
    answering.drafts.giveBack();
    tell(text);
  },
  ...writing.handlers(),
};

function send(message) {
  tell("");
  const sent = link.send(message);
  if (!sent) tell("That was not sent, because the laptop is out of reach.");
  return sent;
}

function reportCaptions() {
  link.send({ type: "captions", on: wantsCaptions() });
}

function tell(text) {
  if (!view?.seat) return choosing.complain(text);
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

function shut() {
  leaveSeat();
  showOnly(byId("pages"), "door");
}

function leaveSeat() {
  byId("menu").close();
  answering.drafts.putAway(null);
  showSecrets(null, answering);
}

function render() {
  seatPlayers(view);
  byId("watch").hash = door.code;
  showOnly(byId("pages"), view.seat ? "seated" : "choosing");
  if (!view.seat) {
    leaveSeat();
    choosing.show(view);
    return;
  }
  choosing.complain("");
  const { paused, prompt } = view.scene;
  const writes = writing.show(view, door.code);
  byId("seated").classList.toggle("busy-writing", writes);
  byId("seated").classList.toggle("paused", paused);
  // The form stands in for the wait until everyone is ready. Any other question shows over it.
  const busy = writes && !paused && (prompt?.expect ?? "ready") === "ready";
  answering.show(view, busy);
  showSecrets(view.seat, answering);
  for (const panel of panels) panel.show?.(view);
  answering.drafts.bringOut();
  showTable(view);
  showAsked(view, { captions: wantsCaptions(), busy });
  showNow(view, wantsCaptions());
}

byId("want-captions").addEventListener("click", () => {
  remember("captions", !wantsCaptions());
  reportCaptions();
  render();
});
door.knock();
