import { lights, showLights } from "./lights.js";
import { result, showResult } from "./result.js";

export const parts = [lights, result];

export function show({ scene }) {
  showLights(scene.words_got, scene.words_bid);
  showResult(scene.last_list);
}
