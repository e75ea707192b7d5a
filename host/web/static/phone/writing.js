// The form for secret words or couples. The draft stays on this phone, and the laptop does the checking.

import { byId, draw, h } from "../shared/dom.js";
import { listed } from "../shared/players.js";
import { recall, remember } from "../shared/storage.js";

const CHECK_AFTER_MS = 400;
const LONGEST_ENTRY = 80;

const isBlank = (row) => row.every((entry) => !entry.trim());

/** The headline and its detail while the table is writing. */
export const writingNews = ({ seat, waiting_for }) =>
  waiting_for.length ? [seat.assignment ? "Handed in!" : "Writing time", `Waiting for ${listed(waiting_for)}`] : null;

export class Writing {
  constructor({ send, sendQuietly, onChange }) {
    Object.assign(this, { sendQuietly, onChange, assignment: null, key: null, editing: false, timer: 0 });
    byId("surprise").addEventListener("click", () => send(this.request("surprise")));
    byId("hand-in").addEventListener("click", () => send(this.request("hand_in")));
    byId("rewrite").addEventListener("click", () => this.edit(true));
    const form = byId("writing");
    form.addEventListener("input", () => this.changed());
    form.addEventListener("focusout", () => this.checkSoon());
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      const inputs = this.inputs().flat();
      (inputs[inputs.indexOf(event.target) + 1] ?? byId("hand-in")).focus();
    });
  }

  /** For the laptop's replies, by their type. */
  handlers() {
    return {
      check: (reply) => this.checked(reply),
      surprise: (reply) => this.surprised(reply),
      hand_in: (reply) => this.handedIn(reply),
    };
  }

  /** True while the form is showing. */
  show({ seat, scene, waiting_for }, code) {
    const assignment = (this.assignment = seat.assignment);
    const key = assignment && JSON.stringify([code, seat.name, assignment]);
    if (key !== this.key) this.editing = false;
    this.key = key;
    if (!assignment && scene.status === "playing" && scene.prompt && recall("draft")) this.forget();
    const open = Boolean(assignment) && (this.editing || waiting_for.includes(seat.name));
    byId("writing").hidden = byId("writing-buttons").hidden = !open;
    byId("rewrite").hidden = !assignment || open;
    if (draw(byId("rows"), key, () => assignment && this.form(assignment)) && assignment) {
      byId("writing-title").textContent = assignment.title;
      byId("writing-tip").textContent = `${assignment.tip} Rows left blank are filled for you.`.trim();
      this.checkSoon();
    }
    return open;
  }

  forget() {
    remember("draft", null);
    draw(byId("rows"), null, () => null);
  }

  form({ rows, columns }) {
    const draft = recall("draft")?.key === this.key ? recall("draft").rows : [];
    const input = (row, column) =>
      h("input", {
        value: draft[row]?.[column] ?? "",
        maxlength: LONGEST_ENTRY,
        autocomplete: "off",
        autocapitalize: "none",
        enterkeyhint: "next",
        placeholder: columns > 1 && (column ? "…and that" : "This…"),
        "aria-label": columns > 1 ? `Couple ${row + 1}, ${column ? "second" : "first"} half` : `Word ${row + 1}`,
        "aria-describedby": `problem-${row}`,
      });
    return Array.from({ length: rows }, (_, row) =>
      h(
        "li",
        {},
        h(
          "div.row",
          {},
          h("span.number", {}, row + 1),
          Array.from({ length: columns }, (_, column) => input(row, column)),
        ),
        h("p.problem", { id: `problem-${row}`, "aria-live": "polite" }),
      ),
    );
  }

  inputs() {
    return [...byId("rows").children].map((row) => [...row.querySelectorAll("input")]);
  }

  rows() {
    return this.inputs().map((row) => row.map((input) => input.value));
  }

  request(type) {
    return { type, assignment: this.assignment.id, rows: this.rows() };
  }

  changed() {
    remember("draft", { key: this.key, rows: this.rows() });
    this.checkSoon();
  }

  checkSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.assignment && this.sendQuietly(this.request("check")), CHECK_AFTER_MS);
  }

  edit(editing) {
    this.editing = editing;
    this.onChange();
  }

  /** `finished` also marks a row that is still being typed. */
  checked({ assignment, rows, problems }, finished = false) {
    if (assignment !== this.assignment?.id) return;
    this.inputs().forEach((inputs, row) => {
      if (inputs.some((input, column) => input.value !== rows[row][column])) return;
      const halfWay = inputs.includes(document.activeElement) && inputs.some((input) => !input.value.trim());
      const problem = halfWay && !finished ? "" : (problems[row] ?? "");
      draw(byId(`problem-${row}`), problem, () => problem);
      for (const input of inputs) input.setAttribute("aria-invalid", Boolean(problem));
    });
  }

  surprised(reply) {
    if (reply.assignment !== this.assignment?.id) return;
    const written = this.rows();
    this.inputs().forEach((inputs, row) => {
      if (isBlank(written[row])) inputs.forEach((input, column) => (input.value = reply.rows[row][column]));
    });
    this.changed();
    this.checked(reply);
  }

  handedIn(reply) {
    if (reply.assignment !== this.assignment?.id) return;
    const wrong = reply.problems.findIndex(Boolean);
    if (wrong < 0) return this.edit(false);
    this.checked(reply, true);
    this.inputs()[wrong][0].focus();
    byId("rows").children[wrong].scrollIntoView({ block: "center" });
  }
}
