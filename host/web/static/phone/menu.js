// The commands, under "Game master".

import { panels } from "/games/phone.js";
import { byId, h } from "../shared/dom.js";

const COMMANDS = ["Repeat", "Score", "Pause", "Undo", "Help", ...panels.flatMap((panel) => panel.commands ?? [])];

export class Menu {
  constructor(answering) {
    Object.assign(this, { answering, before: null });
    byId("open-menu").addEventListener("click", () => {
      // The sheet hides the game, so whatever is chosen on it was decided by now.
      this.before = answering.sight.oldest();
      byId("menu").showModal();
    });
    byId("menu").addEventListener("click", (event) => {
      if (event.detail === 1 && event.clientY < byId("menu").getBoundingClientRect().top) byId("menu").close();
    });
    const button = (label, intent = label.toLowerCase()) =>
      h("button", { type: "button", onclick: () => this.command(intent, { intent }) }, label);
    byId("commands").append(...COMMANDS.map((label) => button(label)));
    byId("commanding").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.command(byId("command").value)) byId("command").value = "";
    });
  }

  /** It stays open at a pause, or a second tap on Pause would land on Carry on. */
  show({ prompt, paused }) {
    byId("menu-paused").hidden = !paused;
    for (const each of byId("commands").children)
      each.disabled = !prompt?.commands.includes(each.textContent.toLowerCase());
    byId("commanding").lastElementChild.disabled = !prompt;
  }

  command(words, fields = null) {
    const sent = this.answering.say(`game master, ${words.replace(/^\s*game ?master\W*/i, "")}`, fields, this.before);
    if (sent) byId("menu").close();
    return sent;
  }
}
