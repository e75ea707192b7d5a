language: en

intents:
  play_sticks:
    data:
      - sentences: ["[let's play] sticks"]
  take:
    data:
      - sentences: ["[I'll take|give me] {1..3:count} [stick|sticks]"]
  sticks_left:
    data:
      - sentences: ["how many [sticks] are left"]
