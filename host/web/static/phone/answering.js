// Answers, tapped or typed. A button or a form sends what it means, with words for the captions.

import { panels } from "/games/phone.js";
import { byId, draw, h } from "../shared/dom.js";
import { Drafts } from "./drafts.js";
import { Menu } from "./menu.js";
import { kindOf } from "./questions.js";
import { Sight } from "./sight.js";

const DOUBLE_TAP_MS = 500;
const SHORT_CHOICE = 3;
const LAST_SECONDS = 1;

export class Answering {
  constructor(send) {
    Object.assign(this, { send, prompt: null, awaited: null, isClosing: false, tappedAt: -Infinity });
    byId("answer").before(...panels.flatMap((panel) => panel.fields ?? []));
    this.sight = new Sight();
    this.drafts = new Drafts(byId("answering"));
    this.menu = new Menu(this);
    byId("answering").addEventListener("submit", (event) => this.submit(event));
    byId("answering").addEventListener("input", () => {
      this.sight.caughtUp();
      if (this.isClosing) this.sendUnsentWord();
    });
    // The keyboard stays up between the words of a recall.
    byId("send").addEventListener("mousedown", (event) => event.preventDefault());
    byId("stand").addEventListener("click", () => send({ type: "stand" }));
  }

  /** `busy` is true while the writing form stands in for this question. */
  show({ scene, seat }, busy) {
    const prompt = (this.prompt = scene.prompt);
    const kind = kindOf(prompt);
    const mine = Boolean(prompt) && [null, seat.name].includes(prompt.player) && !kind.onlyWaits;
    this.awaited = mine ? prompt.expect : null;
    this.sight.see(prompt, mine);
    this.drafts.putAway(mine && JSON.stringify([seat.name, prompt.topic, prompt.expect]));
    this.menu.show(scene);
    byId("stand").hidden = !seat.may_stand_up;
    byId("answering").hidden = !mine || busy;
    const wasClosing = this.isClosing;
    this.isClosing = mine && scene.countdown?.seconds_left <= LAST_SECONDS;
    if (!mine) return;
    if (this.isClosing && !wasClosing) this.sendUnsentWord();

    byId("answer").placeholder = kind.placeholder;
    byId("typing").hidden = (prompt.expect === "yesno" || scene.paused) && prompt.choices.length > 0;
    byId("choices").classList.toggle(
      "short",
      prompt.choices.every((choice) => choice.length <= SHORT_CHOICE),
    );
    const button = (choice) => h("button", { type: "button", onclick: () => this.say(choice, { choice }) }, choice);
    const favourite = kind.favourite(seat.name);
    const choices = [...prompt.choices].sort((one, other) => (other === favourite) - (one === favourite));
    draw(byId("choices"), choices, () => choices.map(button));
    byId("send").textContent = kind.button(scene);
  }

  /** A tap. The second half of a double tap is dropped, even if the next question is already showing. */
  say(text, fields = null, before = this.sight.beforeTap()) {
    if (performance.now() - this.tappedAt < DOUBLE_TAP_MS) return false;
    this.tappedAt = performance.now();
    if (fields?.choice) this.sendUnsentWord();
    return this.answer(text, fields, before);
  }

  /** A word that is still in the box counts when its recall is about to end. A wrong one costs nothing. */
  sendUnsentWord() {
    const typed = byId("answer").value.trim();
    const kind = kindOf(this.prompt);
    if (typed && kind.takesUnsent) this.answer(kind.wording(typed), kind.fields(typed, this.prompt));
  }

  /** Without `fields`, or where the question takes no such form, the text is read as a sentence. */
  answer(text, fields = null, before = null) {
    if (!this.prompt) return false;
    const { id, intents, commands } = this.prompt;
    const fits = fields && ("choice" in fields || [...intents, ...commands].includes(fields.intent));
    this.sight.caughtUp();
    this.drafts.sent = null;
    return this.send({ type: "answer", text, prompt: id, fields: fits ? fields : null, before });
  }

  submit(event) {
    event.preventDefault();
    const typed = byId("answer").value.trim();
    if (!typed) return byId("answer").focus();
    const kind = kindOf(this.prompt);
    const fields = this.prompt && kind.fields(typed, this.prompt);
    // A word cannot be meant for any other question, and a wrong one costs nothing.
    const before = fields?.intent === "word" ? null : this.sight.beforeTap();
    if (this.answer(kind.wording(typed), fields, before)) this.drafts.clearSent();
  }
}
