import { lights, showLights } from "./lights.js";

export const parts = [lights];

export const show = ({ scene }) => showLights(scene.words_got, scene.words_bid);
