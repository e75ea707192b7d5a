// Before play: how to join, and who is still writing.

import { byId, draw, h } from "../shared/dom.js";
import { listed } from "../shared/players.js";

const NAMED_UP_TO = 4;

const qr = (invitation) => h("img.qr", { src: invitation.qr, alt: "QR code for joining" });

export function showWelcome({ invitation, waiting_for, players }) {
  const writers = waiting_for.length > NAMED_UP_TO ? `${waiting_for.length} players` : listed(waiting_for);
  const alone = players.length ? "Ready to play?" : "Who’s playing?";
  const heading = writers ? "Write in secret" : invitation ? "Grab a seat!" : alone;
  draw(byId("welcome"), [invitation, heading, writers], () => [
    invitation ? qr(invitation) : h("img.mascot", { src: "/shared/logo.svg", alt: "" }),
    h(
      "div.words",
      {},
      h("h2", {}, heading),
      writers ? h("p.waiting.whole", {}, "Waiting for ", h("strong", {}, writers)) : null,
      invitation ? directions(invitation) : !writers && h("p.quiet", {}, "Just answer the game master."),
    ),
  ]);
}

function directions({ url, code }) {
  return [
    h("p.quiet", {}, "Scan with your phone, or open ", h("strong.address", {}, new URL(url).host), " and type"),
    h(
      "p.code",
      {},
      [...code].map((letter) => h("span", {}, letter)),
    ),
  ];
}

export function joinCorner(invitation) {
  const { url, code } = invitation;
  return [h("p", {}, "Join at", h("span", {}, new URL(url).host), h("strong", {}, code)), qr(invitation)];
}
