# Long sentences with many closed slots, for the fitting scenes. No game has any yet.
lists:
  fare: {values: [single, return, day return, open return, first class single, first class return, child single]}
  town: {values: [Leeds, Bath, York, Hull, Derby, Dover, Bristol, Brighton, Bolton, Boston, Chester, Leicester, Perth]}
  day: {values: [today, tonight, tomorrow, tomorrow night, on Monday, on Sunday, on Tuesday, on Thursday, next Sunday]}
  seat:
    values: [a seat, a window seat, an aisle seat, a table seat, a quiet seat, a bed, a top bunk, a low bunk, two seats]
  load: {values: [a bag, a big bag, some bags, lots of bags, a bike, a folding bike, a dog, a small dog, a pram, skis]}
intents:
  trip:
    data:
      - sentences:
          - "[book|I need|I'd like|can I buy|find me] [a|an] [{fare}] to {town} [{day}] [with ({seat} [and {load}]|{load} [and {seat}])]"
        metadata: {examples: ["I need a return to London on Friday with a seat."]}
