import { fill, fold, reveal } from "/phone/folds.js";
import { h } from "/shared/dom.js";
import { lights, showLights } from "./lights.js";

export { commands, questions } from "./answers.js";

const list = fold("list", "Read these aloud, slowly, once", "ol");

export const parts = [lights];
export const folds = [list];

export const show = ({ scene }) => showLights(scene.words_got, scene.status === "playing" ? scene.words_bid : 0);

export function showSecrets({ words = [] }) {
  if (fill(list, words, (word) => h("li", {}, word)) && words.length) reveal(list);
}
