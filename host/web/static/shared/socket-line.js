// Messages to and from the laptop over a WebSocket.

export class SocketLine {
  constructor({ hello, onMessage, onBroken }) {
    Object.assign(this, { hello, onMessage, onBroken, socket: null });
  }

  open() {
    try {
      this.socket = new WebSocket(`ws://${location.host}/socket`);
    } catch {
      return this.onBroken();
    }
    this.socket.onopen = () => this.send({ type: "hello", ...this.hello() });
    this.socket.onmessage = (event) => this.onMessage(JSON.parse(event.data));
    this.socket.onclose = () => this.onBroken();
  }

  close() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  send(message) {
    const open = this.socket?.readyState === WebSocket.OPEN;
    if (open) this.socket.send(JSON.stringify(message));
    return open;
  }
}
