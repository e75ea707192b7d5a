// How Memory's questions are answered.

const word = (typed) => ({ intent: "word", word: typed });

export const commands = ["Foul"];
export const questions = {
  bid: { placeholder: "How many words?", fields: (typed) => ({ intent: "bid", number: typed }) },
  distraction: { onlyWaits: true },
  recall: { placeholder: "A word you remember", fields: word, takesUnsent: true },
  slips: { placeholder: "Or type a slip" },
  word: { placeholder: "Or type the word", fields: word },
};
