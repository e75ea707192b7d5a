// The same messages over plain HTTP. A session outlasts a break in the line, so nothing is lost or taken twice.

const POLL_GAP_MS = 50; // keeps a page within the laptop's limit on requests, however fast the game changes
const SENDING_MS = 3000;
const GONE = [400, 410];

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function post(step, session, options) {
  const headers = session ? { "Unplug-Session": session.id } : {};
  // Under the page's own referrer policy, a browser may give its origin as "null".
  const manner = { method: "POST", cache: "no-store", credentials: "omit", referrerPolicy: "strict-origin" };
  return fetch(`/poll/${step}`, { ...manner, headers, ...options });
}

export class PollLine {
  constructor({ hello, onMessage, onBroken }) {
    Object.assign(this, { hello, onMessage, onBroken, session: null, run: null });
    addEventListener("pagehide", () => this.leave());
  }

  /** Takes up the last session, if the laptop still has it. */
  open() {
    const run = (this.run = { stop: new AbortController(), heard: false, sending: false });
    this.listen(run).catch(() => this.broken(run));
  }

  close() {
    this.run?.stop.abort();
    this.run = null;
  }

  send(message) {
    if (!this.run?.heard || !this.session) return false;
    this.session.unsent.push({ number: ++this.session.numbered, body: JSON.stringify(message) });
    this.flush(this.run);
    return true;
  }

  leave() {
    this.close();
    if (this.session) post("close", this.session, { keepalive: true }).catch(() => {});
    this.session = null;
  }

  broken(run) {
    if (run === this.run) this.onBroken();
  }

  async listen(run) {
    const { signal } = run.stop;
    const resumed = Boolean(this.session);
    if (!resumed) await this.begin(run);
    for (let failed = false; run === this.run; ) {
      const gap = pause(POLL_GAP_MS);
      const { session } = this;
      const afresh = failed || !run.heard ? "&afresh" : "";
      const news = await this.ask(`next?got=${session.got}${afresh}`, { signal }).catch(() => null);
      if (run !== this.run) return;
      if (news) {
        const first = !run.heard;
        [run.heard, session.got] = [true, news.got];
        if (first) this.flush(run);
        await this.deliver(run, first && resumed ? [{ type: "resumed" }, ...news.messages] : news.messages);
        if (!document.hidden) await gap; // a hidden page's timers may take a minute
      } else if (!this.session && (resumed || run.heard) && !session.unsent.length) {
        // It ran out while the phone slept, or the laptop has restarted. Nothing is amiss.
        this.close();
        return this.open();
      } else if (failed || !this.session) {
        throw new Error("The laptop is out of reach");
      }
      failed = !news;
    }
  }

  async begin(run) {
    const body = JSON.stringify({ type: "hello", ...this.hello() });
    const { session, messages } = await this.ask("open", { body, signal: run.stop.signal });
    this.session = session && { id: session, got: 0, numbered: 0, unsent: [] };
    await this.deliver(run, messages);
  }

  /** As with a socket's events, a fault in drawing one message costs neither the next nor the line. */
  async deliver(run, messages) {
    for (const message of messages) queueMicrotask(() => run === this.run && this.onMessage(message));
  }

  /** One at a time, to keep their order. */
  async flush(run) {
    if (run.sending) return;
    run.sending = true;
    const { unsent } = this.session;
    try {
      while (unsent.length && run === this.run) {
        const [next] = unsent;
        await this.hand(next).catch(() => run === this.run && this.hand(next));
        if (run === this.run) unsent.shift();
      }
    } catch {
      this.broken(run);
    }
    run.sending = false;
  }

  async hand({ number, body }) {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), SENDING_MS);
    await this.ask(`send?number=${number}`, { body, signal: late.signal }).finally(() => clearTimeout(timer));
  }

  async ask(step, options) {
    const { session } = this;
    const response = await post(step, session, options);
    const text = await response.text();
    if (GONE.includes(response.status) && session === this.session) this.session = null;
    if (!response.ok) throw new Error(text);
    return text && JSON.parse(text);
  }
}
