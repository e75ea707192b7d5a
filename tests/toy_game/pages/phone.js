export * from "./heap.js";

export const questions = { take: { placeholder: "How many sticks?" } };
