language: en

intents:
  play_memory:
    data:
      - sentences:
          - "[let's play|let's do|we'll play|we want [to play]|we'd like [to play]|play] [the] memory [game]"
  bid:
    data:
      - sentences:
          - "I said {number} [words]"
  give_up:
    data:
      - sentences:
          - "(I'm|I am) (done|finished)"
          - "I give up"
          - "(that's|that is) all [I (have|remember|can remember)|I've got]"
          - "(done|finished|give up)"
  foul:
    data:
      - sentences:
          - "[that's a|I call a|I call] foul"
          - "(he|she|they|{player}) (cheated|is cheating)"
  i_said:
    data:
      - sentences:
          - "[but] (I|he|she|they|{player}) (said|did say) {text}"
  did_not_say:
    data:
      - sentences:
          - "[but] (I|he|she|they|{player}) (didn't say|did not say|never said) {text}"
  bid_lowest:
    data:
      - sentences: ["the (minimum|lowest)"]
  bid_highest:
    data:
      - sentences: ["the (maximum|highest)"]

  # Questions
  about_memory:
    data:
      - sentences: ["(what's|what is) memory"]
  what_is_it_worth:
    data:
      - sentences: ["(what's|what is|what are) ({number} [words]|a match) worth", "how does [the] scoring work"]
  bid_range:
    data:
      - sentences: ["why can't I bid {number}", "(what's|what is) the (lowest|highest) bid"]
  who_reads:
    data:
      - sentences: ["(who's|who is) (my|the) reader"]
  how_long:
    data:
      - sentences: ["how long (do (I|we) (have|get)|is the distraction)", "how much time is left"]
  recall_rules:
    data:
      - sentences: ["does the order matter"]
  about_distraction:
    data:
      - sentences: ["what do the others do"]
  words_so_far:
    data:
      - sentences: ["how many (have I got|words are left)"]

  # House rules
  distraction_time:
    data:
      - sentences: ["[make the] distraction {number:seconds} seconds"]
  distraction_shorter:
    data:
      - sentences: ["[a] shorter distraction"]
  distraction_longer:
    data:
      - sentences: ["[a] longer distraction"]
  no_distraction:
    data:
      - sentences: ["no distraction"]
  recall_time:
    data:
      - sentences: ["{number:seconds} seconds to (answer|recall)"]
  recall_shorter:
    data:
      - sentences: ["less time to (answer|recall)"]
  recall_longer:
    data:
      - sentences: ["more time to (answer|recall)"]
  human_reader:
    data:
      - sentences: ["[a] human reader", "we'll read the (words|list)"]
  host_reader:
    data:
      - sentences: ["you read the (words|list)"]
  random_readers:
    data:
      - sentences: ["random readers", "draw the readers"]
  next_readers:
    data:
      - sentences: ["the next player reads"]
