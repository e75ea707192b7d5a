// Answers and commands, tapped or typed. Each goes to the host as the words that could have been said.

import { panels } from "/games/phone.js";
import { byId, draw, h } from "../shared/dom.js";
import { kindOf } from "./questions.js";

const COMMANDS = ["Repeat", "Score", "Pause", "Undo", "Help", ...panels.flatMap((panel) => panel.commands ?? [])];
const DOUBLE_TAP_MS = 500;
const SHORT_CHOICE = 3;

export class Answering {
  constructor(send) {
    Object.assign(this, { send, prompt: null, awaited: null, tappedAt: -Infinity, expected: null });
    byId("answer").before(...panels.flatMap((panel) => panel.fields ?? []));
    byId("answering").addEventListener("submit", (event) => this.submit(event));
    // The keyboard stays up between the words of a recall.
    byId("send").addEventListener("mousedown", (event) => event.preventDefault());
    byId("open-menu").addEventListener("click", () => byId("menu").showModal());
    byId("menu").addEventListener("click", (event) => {
      if (event.detail === 1 && event.clientY < byId("menu").getBoundingClientRect().top) byId("menu").close();
    });
    byId("commands").append(...COMMANDS.map((name) => button(name, () => this.command(name.toLowerCase()))));
    byId("commanding").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.command(byId("command").value)) byId("command").value = "";
    });
    byId("stand").addEventListener("click", () => send({ type: "stand" }));
  }

  show({ scene, seat }, busy) {
    const prompt = (this.prompt = scene.prompt);
    const kind = kindOf(prompt);
    const mine = Boolean(prompt) && [null, seat.name].includes(prompt.player) && !kind.onlyWaits;
    this.awaited = mine ? prompt.expect : null;
    byId("stand").hidden = !seat.may_stand_up;
    for (const each of byId("commands").children)
      each.disabled = !prompt?.commands.includes(each.textContent.toLowerCase());
    byId("commanding").lastElementChild.disabled = !prompt;
    byId("answering").hidden = !mine || busy;
    if (!mine) return;

    if (prompt.expect !== this.expected) byId("answer").value = "";
    this.expected = prompt.expect;
    byId("hint").textContent = prompt.hint;
    byId("answer").placeholder = kind.placeholder;
    byId("typing").hidden = prompt.expect === "yesno" && prompt.choices.length > 0;
    byId("choices").classList.toggle(
      "short",
      prompt.choices.every((choice) => choice.length <= SHORT_CHOICE),
    );
    draw(byId("choices"), prompt.choices, () => prompt.choices.map((choice) => button(choice, () => this.say(choice))));
    byId("send").textContent = kind.button(scene);
  }

  /** A tap. The second half of a double tap is dropped, even if the next question is already showing. */
  say(text) {
    if (performance.now() - this.tappedAt < DOUBLE_TAP_MS) return false;
    this.tappedAt = performance.now();
    return this.answer(text);
  }

  answer(text) {
    return Boolean(this.prompt) && this.send({ type: "answer", text, prompt: this.prompt.id });
  }

  command(words) {
    const sent = this.say(`game master, ${words.replace(/^\s*game ?master\W*/i, "")}`);
    if (sent) byId("menu").close();
    return sent;
  }

  submit(event) {
    event.preventDefault();
    const typed = byId("answer").value.trim();
    if (!typed) return byId("answer").focus();
    if (this.answer(kindOf(this.prompt).wording(typed))) byId("answering").reset();
  }
}

const button = (label, onclick) => h("button", { type: "button", onclick }, label);
