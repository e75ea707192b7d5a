export * from "./heap.js";
