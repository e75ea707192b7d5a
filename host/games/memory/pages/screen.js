import { lights, showLights } from "./lights.js";
import { result, showResult } from "./result.js";

export const parts = [lights, result];

export function show({ scene }) {
  showLights(scene);
  showResult(scene.last_list);
}
