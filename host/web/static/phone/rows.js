// The boxes of the writing form. A row that was changed here is "touched" until the laptop says that it has it.

import { byId, draw, h } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";

const LONGEST_ENTRY = 80;
const NOUNS = [null, "Word", "Pair"];
const HALVES = ["first half", "second half"];

export const isBlank = (row) => row.every((entry) => !entry.trim());
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
// Each would take six bytes of a message that has a limit.
const printable = (text) => text.replace(/[\p{Cc}\p{Cs}]/gu, " ");

export class Rows {
  /** `key` tells this seat's form for this assignment from any other. */
  constructor(key, assignment, sheet) {
    Object.assign(this, { key, assignment, revision: 0, known: [], touched: new Set() });
    byId("rows").replaceChildren();
    const stored = recall("draft");
    if (stored?.key === key) {
      this.grow(stored.rows.length);
      stored.rows.forEach((row, at) => this.set(at, row));
      Object.assign(this, { revision: stored.revision, known: stored.rows, touched: new Set(stored.touched) });
    }
    this.adopt(assignment, sheet);
  }

  static forget() {
    if (recall("draft")) remember("draft", null);
    byId("rows").replaceChildren();
  }

  inputs() {
    return [...byId("rows").children].map((row) => [...row.querySelectorAll("input")]);
  }

  values() {
    return this.inputs().map((row) => row.map((input) => printable(input.value)));
  }

  set(at, row) {
    this.inputs()[at].forEach((input, column) => {
      const entry = row[column] ?? "";
      if (input.value === entry) return;
      input.value = entry;
      this.complain(at, "");
    });
  }

  blank() {
    return Array(this.assignment.columns).fill("");
  }

  /** Notes what has changed in the boxes, and keeps it through a reload while the laptop is out of reach. */
  collect() {
    const rows = this.values();
    rows.forEach((row, at) => same(row, this.known[at] ?? this.blank()) || this.touched.add(at));
    remember("draft", { key: this.key, revision: this.revision, rows, touched: [...this.touched] });
  }

  /** The laptop's copy wins, except in touched rows, or if it has lost changes that it once had. */
  adopt(assignment, { rows, revision }) {
    this.assignment = assignment;
    this.collect();
    if (revision < this.revision) this.values().forEach((row, at) => isBlank(row) || this.touched.add(at));
    Object.assign(this, { revision, known: [...rows] });
    const needed = Math.max(assignment.rows, rows.findLastIndex((row) => !isBlank(row)) + 1);
    this.grow(needed);
    this.values().forEach((_, at) => this.touched.has(at) || this.set(at, rows[at] ?? this.blank()));
    [...byId("rows").children].forEach((item, at) => {
      const inUse = this.touched.has(at) || item.contains(document.activeElement);
      item.hidden = at >= needed && !inUse;
    });
    this.collect();
  }

  /** The laptop has saved these rows. */
  acknowledge(rows) {
    this.values().forEach((row, at) => {
      if (!same(row, rows[at])) return;
      this.known[at] = row;
      this.touched.delete(at);
    });
    this.collect();
  }

  /** Gives up what the laptop has not had yet. */
  revert() {
    this.values().forEach((_, at) => this.set(at, this.known[at] ?? this.blank()));
    this.touched.clear();
    this.collect();
  }

  /** A pasted list goes into the blank rows from this one on, a line each. Returns how many lines it took. */
  spread(input, lines) {
    const from = this.inputs().findIndex((row) => row.includes(input));
    const rows = this.values().slice(0, this.assignment.rows);
    const free = [...rows.keys()].filter((at) => at >= from && isBlank(rows[at]));
    const { columns } = this.assignment;
    lines.slice(0, free.length).forEach((line, nth) => {
      const parts = line.split(line.includes("\t") ? "\t" : ",");
      const cells = columns > 1 && parts.length === columns ? parts : [line, ...this.blank().slice(1)];
      this.set(
        free[nth],
        cells.map((cell) => cell.trim().slice(0, LONGEST_ENTRY)),
      );
    });
    return Math.min(lines.length, free.length);
  }

  complain(at, problem) {
    draw(byId(`problem-${at}`), problem, () => problem);
    for (const input of this.inputs()[at]) input.setAttribute("aria-invalid", Boolean(problem));
  }

  grow(length) {
    for (let at = byId("rows").children.length; at < length; at++) {
      const inputs = this.blank().map((_, column) => this.input(at, column));
      const problem = h("p.problem", { id: `problem-${at}`, "aria-live": "polite" });
      byId("rows").append(h("li", {}, h("div.row", {}, h("span.number", {}, at + 1), inputs), problem));
    }
  }

  input(at, column) {
    const { columns, noun } = this.assignment;
    const row = `${noun || (NOUNS[columns] ?? "Row")} ${at + 1}`;
    return h("input", {
      maxlength: LONGEST_ENTRY,
      autocomplete: "off",
      autocapitalize: "none",
      enterkeyhint: "next",
      placeholder: columns === 2 && (column ? "…and that" : "This…"),
      "aria-label": columns === 1 ? row : `${row}, ${columns === 2 ? HALVES[column] : `part ${column + 1}`}`,
      "aria-describedby": `problem-${at}`,
    });
  }
}
