// The form for secret words or couples. The laptop keeps the draft as it is typed, and does the checking.

import { byId, draw, h } from "../shared/dom.js";
import { listed } from "../shared/players.js";
import { isBlank, Rows } from "./rows.js";

const CHECK_AFTER_MS = 400;
const LONGEST_UNSENT_MS = 2000;
const DOUBLE_TAP_MS = 500;

/** The headline and its detail while the table is writing. */
export function writingNews({ seat, waiting_for }) {
  if (!waiting_for.length) return null;
  const waiting = `Waiting for ${listed(waiting_for)}`;
  if (seat.sheet?.shut) return ["Typed at the laptop", `It can only be changed there. ${waiting}`];
  return [seat.assignment ? "Handed in!" : "Writing time", waiting];
}

export class Writing {
  constructor({ send, sendQuietly, onChange, isStrayTap }) {
    Object.assign(this, { send, sendQuietly, onChange, rows: null, sheet: null, timer: 0, dueAt: 0 });
    Object.assign(this, { warning: "", blankTappedAt: null });
    const cancel = h("button", { id: "cancel-rewrite", type: "button", onclick: () => this.cancel() }, "Cancel");
    byId("writing-buttons").prepend(cancel);
    byId("writing-buttons").before(h("p", { id: "writing-note", role: "status" }));
    byId("surprise").addEventListener("click", () => {
      if (isStrayTap()) this.warn("This form had only just opened. If you meant Surprise me, tap it again.");
      else send(this.request("surprise"));
    });
    byId("hand-in").addEventListener("click", () => this.handIn());
    byId("rewrite").addEventListener("click", () => send(this.about("edit")));
    const form = byId("writing");
    // The host waits for whoever is thinking in front of an empty box, too.
    form.addEventListener("focusin", () => this.sheet?.state === "blank" && sendQuietly(this.about("edit")));
    form.addEventListener("input", () => this.changed());
    form.addEventListener("focusout", () => this.checkSoon());
    form.addEventListener("paste", (event) => this.paste(event));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      const inputs = [...form.querySelectorAll("li:not([hidden]) input")];
      (inputs[inputs.indexOf(event.target) + 1] ?? byId("hand-in")).focus();
    });
  }

  /** For the laptop's replies, by their type. */
  handlers() {
    const ifCurrent = (handle) => (reply) => reply.assignment === this.rows?.assignment.id && handle(reply);
    return {
      check: ifCurrent((reply) => this.checked(reply)),
      surprise: ifCurrent((reply) => this.surprised(reply)),
      hand_in: ifCurrent((reply) => this.handedIn(reply)),
    };
  }

  /** True while the form is showing. */
  show({ seat, scene }, code) {
    const { assignment, sheet } = seat;
    if (assignment) this.follow(JSON.stringify([code, seat.name, assignment.id]), assignment, sheet);
    else if (scene.status === "playing" && scene.prompt && !seat.writing_held) this.forget();
    this.sheet = sheet;
    const mine = Boolean(sheet) && !sheet.shut;
    const open = mine && sheet.state !== "done";
    byId("writing").hidden = byId("writing-buttons").hidden = !open;
    byId("rewrite").hidden = !mine || open;
    byId("cancel-rewrite").hidden = !sheet?.can_cancel;
    const note = open ? this.note(assignment, sheet) : "";
    draw(byId("writing-note"), note, () => note);
    return open;
  }

  follow(key, assignment, sheet) {
    if (sheet === this.sheet) return;
    byId("writing-title").textContent = assignment.title;
    byId("writing-tip").textContent = `${assignment.tip} Rows left blank are filled for you.`.trim();
    const fresh = key !== this.rows?.key;
    if (fresh) this.rows = new Rows(key, assignment, sheet);
    else this.rows.adopt(assignment, sheet);
    if (!this.timer && (fresh || this.rows.touched.size)) this.checkSoon();
  }

  note(assignment, sheet) {
    if (this.warning) return this.warning;
    if (sheet.rows.filter((row) => !isBlank(row)).length > assignment.rows)
      return `Somebody has left, so the game takes only ${assignment.rows} of these, from the top.`;
    return sheet.typed ? `The ${sheet.typed} that you typed at the laptop will go in rows left blank here.` : "";
  }

  warn(warning) {
    if (warning === this.warning) return;
    this.warning = warning;
    this.onChange();
  }

  forget() {
    Object.assign(this, { rows: null, sheet: null, warning: "", blankTappedAt: null });
    Rows.forget();
  }

  about(type) {
    return { type, assignment: this.rows.assignment.id };
  }

  request(type) {
    this.rows.collect();
    return { ...this.about(type), rows: this.rows.values(), touched: [...this.rows.touched] };
  }

  changed() {
    this.rows.collect();
    this.blankTappedAt = null;
    this.warn("");
    this.checkSoon();
  }

  /** At a lull in the typing, or before long if there is none. */
  checkSoon() {
    if (!this.timer) this.dueAt = performance.now() + LONGEST_UNSENT_MS;
    clearTimeout(this.timer);
    const check = () => {
      this.timer = 0;
      if (this.sheet) this.sendQuietly(this.request("check"));
    };
    this.timer = setTimeout(check, Math.min(CHECK_AFTER_MS, this.dueAt - performance.now()));
  }

  paste(event) {
    const lines = event.clipboardData.getData("text").split(/[\r\n]+/);
    const written = lines.filter((line) => line.trim());
    if (written.length < 2) return;
    event.preventDefault();
    const taken = this.rows.spread(event.target, written);
    this.changed();
    if (taken < written.length) this.warn(`There was room for ${taken} of the ${written.length} that you pasted.`);
  }

  /** A blank form goes in only at a second tap: the first may have been aimed at the question before it. */
  handIn() {
    const request = this.request("hand_in");
    const blank = request.rows.every(isBlank);
    const discard = blank && (this.sheet.can_cancel || !this.sheet.rows.every(isBlank));
    if (blank) {
      this.blankTappedAt ??= performance.now();
      const purpose = discard ? "throw away what you wrote" : "leave them all to the host";
      this.warn(`Every row is blank. To ${purpose}, tap Hand in again.`);
      if (performance.now() - this.blankTappedAt < DOUBLE_TAP_MS) return;
    }
    this.send({ ...request, discard });
  }

  cancel() {
    if (!this.send(this.about("cancel"))) return;
    this.rows.revert();
    this.changed();
  }

  /** `finished` also marks a row that is still being typed. */
  checked({ rows, problems }, finished = false) {
    this.rows.acknowledge(rows);
    this.rows.inputs().forEach((inputs, at) => {
      if (inputs.some((input, column) => input.value !== rows[at]?.[column])) return;
      const halfWay = inputs.includes(document.activeElement) && inputs.some((input) => !input.value.trim());
      this.rows.complain(at, halfWay && !finished ? "" : (problems[at] ?? ""));
    });
  }

  surprised(reply) {
    const written = this.rows.values();
    reply.rows.forEach((row, at) => row.length && written[at] && isBlank(written[at]) && this.rows.set(at, row));
    this.changed();
    this.checked(reply);
  }

  handedIn(reply) {
    this.checked(reply, true);
    const wrong = reply.problems.findIndex(Boolean);
    if (wrong < 0) return this.changed();
    this.rows.inputs()[wrong]?.[0].focus();
    byId("rows").children[wrong]?.scrollIntoView({ block: "center" });
  }
}
