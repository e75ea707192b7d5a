// Keeps what a page is sent and what goes wrong on it, also through a reload. WebDriver reports neither.
{
  const seen = (window.seenByTests = JSON.parse(sessionStorage.seenByTests ?? '{ "frames": [], "errors": [] }'));
  addEventListener("pagehide", () => (sessionStorage.seenByTests = JSON.stringify(seen)));
  addEventListener("error", (event) => seen.errors.push(event.message ?? `${event.target.outerHTML} failed`), true);
  addEventListener("unhandledrejection", (event) => seen.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => seen.errors.push(`${event.violatedDirective} was breached`));

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => seen.frames.push(event.data));
    }
  };

  const { text } = Response.prototype;
  Response.prototype.text = async function () {
    const body = await text.call(this);
    if (this.ok && body) seen.frames.push(...JSON.parse(body).messages.map((message) => JSON.stringify(message)));
    return body;
  };
}
