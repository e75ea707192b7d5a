import { draw, h } from "/shared/dom.js";

const heap = h("div", { id: "heap", role: "img", hidden: true });

export const parts = [heap];

// Every game's panel is called in every game, so each shows itself only when its own fields are there.
export function show({ scene }) {
  const left = scene.sticks_left ?? 0;
  heap.hidden = !left;
  heap.setAttribute("aria-label", `${left} left`);
  draw(heap, left, () => Array.from({ length: left }, () => h("span.stick")));
}

export const marks = (seat) => seat.sticks_taken != null && h("span.detail", {}, `took ${seat.sticks_taken}`);
