// What this guest may still have had in mind. It is timed from when this phone drew each prompt, however late that was.

/** From a change on the screen until a tap is surely meant for what is there now. */
const NOTICING_MS = 1200;

export class Sight {
  constructor() {
    Object.assign(this, { showing: null, gone: [], pressedAt: null });
    // A tap is aimed when the finger comes down, however long it then stays.
    addEventListener("pointerdown", () => (this.pressedAt = performance.now()), true);
    for (const type of ["click", "pointercancel", "keydown"]) addEventListener(type, () => (this.pressedAt = null));
  }

  see(prompt, answerable) {
    if (prompt?.id === this.showing?.id) return;
    if (this.showing) this.gone = [...this.lately(), { ...this.showing, at: performance.now() }];
    this.showing = prompt && { id: prompt.id, answerable, isYesOrNo: prompt.expect === "yesno" };
  }

  /** They have shown that they know what is on the screen. */
  caughtUp() {
    this.gone = [];
  }

  /** The prompt whose buttons were here a moment before this tap, if there was one. */
  beforeTap() {
    return this.lately().find((prompt) => prompt.answerable)?.id ?? null;
  }

  /** True, once, if Yes and No were here a moment before this tap. */
  forgetYesOrNo() {
    const wasHere = this.lately().some((prompt) => prompt.answerable && prompt.isYesOrNo);
    this.caughtUp();
    return wasHere;
  }

  /** The oldest prompt that they may take for the present one. */
  oldest() {
    return (this.lately()[0] ?? this.showing)?.id ?? null;
  }

  lately() {
    const moment = this.pressedAt ?? performance.now();
    return this.gone.filter((prompt) => moment - prompt.at < NOTICING_MS);
  }
}
