// The connection to the laptop, which mends itself. It is a WebSocket, or plain HTTP where that will not open.

import { PollLine } from "./poll-line.js";
import { SocketLine } from "./socket-line.js";
import { recall, remember } from "./storage.js";

const SILENCE_MS = 12000; // the laptop sends something every five seconds
const SOCKET_MS = 2000; // on some iPhones a socket never opens and never fails
const CONNECTING_MS = 4000;
const LONGEST_WAIT_MS = 2000;

export class Link {
  /** `onTrouble` gets "lost", "stopped", or null once all is well. */
  constructor({ hello, onMessage, onTrouble }) {
    Object.assign(this, { hello, onMessage, onTrouble, line: null, timer: 0, wait: 0, stopped: false });
    Object.assign(this, { heard: false, socketFailed: false, trustsSocket: false });
    const ends = { hello, onMessage: (message) => this.receive(message), onBroken: () => this.broken() };
    this.socket = new SocketLine(ends);
    this.polls = new PollLine(ends);
    // A phone that has slept may hold a line that looks open and is dead.
    const renew = () => this.timer && !document.hidden && this.open();
    document.addEventListener("visibilitychange", renew);
    addEventListener("online", renew);
  }

  open() {
    const polling = this.polls.session || recall("polling") === this.hello().code;
    this.connect(polling ? this.polls : this.socket);
  }

  connect(line, socketFailed = false) {
    this.close();
    Object.assign(this, { line, socketFailed, heard: false });
    this.after(line === this.socket ? SOCKET_MS : CONNECTING_MS, () => this.broken());
    line.open();
  }

  close() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.line?.close();
  }

  /** Nothing is kept for later, when it would be stale. */
  send(message) {
    return this.line?.send(message) ?? false;
  }

  receive(message) {
    if (!this.heard) this.noteWhatWorks();
    Object.assign(this, { heard: true, wait: 0, stopped: message.type === "goodbye" });
    this.after(SILENCE_MS, () => this.broken());
    if (message.type === "refused") this.close();
    this.onTrouble(this.stopped ? "stopped" : null);
    this.onMessage(message);
  }

  /** A socket that worked last time is let off once: the laptop may have come back between the two tries. */
  noteWhatWorks() {
    if (this.socketFailed && !this.trustsSocket) remember("polling", this.hello().code);
    this.trustsSocket = this.line === this.socket;
  }

  broken() {
    if (this.line === this.socket && !this.heard) return this.connect(this.polls, true);
    this.close();
    this.onTrouble(this.stopped ? "stopped" : "lost");
    this.wait = Math.min(LONGEST_WAIT_MS, this.wait * 2 + 200);
    this.after(this.wait, () => this.open());
  }

  after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}
