import { fill, fold, reveal } from "/phone/folds.js";
import { h } from "/shared/dom.js";
import { lights, showLights } from "./lights.js";
import { result, showResult } from "./result.js";

export { commands, questions } from "./answers.js";

const list = fold("list", "Read these aloud, slowly, once", "ol");

export const parts = [lights, result];
export const folds = [list];

export function show({ scene }) {
  showLights(scene);
  showResult(scene.last_list);
  // In a pause the phone may be put down, face up.
  list.classList.toggle("put-away", scene.paused);
}

export function showSecrets({ words = [] }) {
  if (fill(list, words, (word) => h("li", {}, word)) && words.length) reveal(list);
}
