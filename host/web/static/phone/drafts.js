// What is half typed or chosen stays with its own question, whatever comes between.

export class Drafts {
  constructor(form) {
    Object.assign(this, { form, kept: new Map(), showing: null, wanted: null, sent: null });
  }

  /** Empties the form unless it already holds the draft for `topic`. Call it before the fields are redrawn. */
  putAway(topic) {
    this.wanted = topic;
    if (topic === this.showing) return;
    if (this.showing && !this.isEmpty()) this.kept.set(this.showing, this.read());
    this.showing = null;
    this.form.reset();
  }

  /** Call it once the fields are drawn. */
  bringOut() {
    if (!this.wanted || this.showing) return;
    this.showing = this.wanted;
    if (this.kept.has(this.showing)) this.write(this.kept.get(this.showing));
    this.kept.delete(this.showing);
  }

  clearSent() {
    this.sent = { topic: this.showing, draft: this.read() };
    this.form.reset();
  }

  /** The last answer was not taken, so it need not be typed again. */
  giveBack() {
    const { topic, draft } = this.sent ?? {};
    this.sent = null;
    if (!topic) return;
    if (topic !== this.showing) this.kept.set(topic, draft);
    else if (this.isEmpty()) this.write(draft);
  }

  isEmpty() {
    return this.fields().every((field) => !field.value);
  }

  fields() {
    return [...this.form.querySelectorAll("input, select, textarea")];
  }

  read() {
    return this.fields().map((field) => ({ value: field.value, focused: field === document.activeElement }));
  }

  write(draft) {
    this.fields().forEach((field, at) => {
      field.value = draft[at].value;
      if (draft[at].focused && draft[at].value) field.focus();
    });
  }
}
