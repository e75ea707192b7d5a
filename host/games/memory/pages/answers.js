// How Memory's questions are answered.

export const commands = ["Foul"];
export const questions = {
  bid: { placeholder: "How many words?" },
  distraction: { onlyWaits: true },
  recall: { placeholder: "A word you remember" },
};
