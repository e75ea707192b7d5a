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
          - "(I'm|I am|I've) (done|finished)"
          - "I give up"
          - "(that's|that is) all [I (have|remember|can remember)|I've got]"
          - "(that's|that is) (all of them|them all|the lot)"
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

  # What a reader says over a real hat's slips
  read_all:
    data:
      - sentences:
          - "[I'm|I am|we're|all] (done|finished)"
          - "[and] (that's|that is|that was) (it|all|everything|the lot|your lot|all of them|them all|the (last|final) [one]|the end)"
          - "[and] (that's|that is|that was|that makes) [all] {number}"
          - "I ['ve|have] (read|done) (them all|all of them|all {number})"
  cannot_read:
    data:
      - sentences:
          - "[I] (can't|couldn't) (read|make out|decipher) (this|that|it|the writing|the handwriting)"
          - "[I] can't make (this|that|it) [one] out"
          - "(what does|I don't know what|no idea what) (this|that|it) [one] [even] (say|says)"
          - "(this|that|it) [one] (is|'s) (blank|illegible|unreadable|a scribble|just a scribble)"
  hat_empty:
    data:
      - sentences:
          - "the (hat|bowl|bag|pot|jar|box) (is|'s) empty"
          - "there (is|are|'s) (none|no more|nothing|no slips) left"
          - "there (are|'s) no more (slips|in the hat|in here)"
          - "(we've|I've|we have) run out"
  more_slips:
    data:
      - sentences:
          - "(I|we) (haven't|hadn't) finished"
          - "(I'm not|I wasn't) (done|finished)"
          - "(there's|there is|there are|I've got|I have|I've still got|I still have) [still] ({number} more|another [one]|more)"
          - "(that was|that's) only {number}"
          - "I ['ve|have] only (read|done) {number}"
          - "(hang on|hold on|not yet|one more|wait a (second|minute|moment)|just a (second|minute|moment))"

  # The reader's ruling on a slip, where a plain yes or no could be read either way
  slip_missed:
    data:
      - sentences:
          - "(he|she|they|you|{player}) [definitely|totally] (missed|forgot|skipped|left out|did miss)"
          - "(he|she|they|you|{player}) (didn't|never) (say|said|get|got|remember|remembered)"
  slip_said:
    data:
      - sentences:
          - "(he|she|they|you|{player}) [definitely|totally] (said|got|had|remembered|did say|did get)"
          - "(he|she|they|you|{player}) (didn't|never) (miss|missed|forget|forgot)"
  all_said:
    data:
      - sentences:
          - "(he|she|they|you|{player}) [definitely|totally] (said|got|had|remembered|did say|did get) (them all|all of them|all {number}|everything|every one|the lot)"
  not_a_slip:
    data:
      - sentences:
          - "(that|it) (isn't|'s not|wasn't) [even] (a slip|a word|one of them|one of the (slips|words)|on (a slip|the list|any of them|here))"
          - "(that|it) (was|'s) [just] (me|someone|somebody|{player}) (laughing|talking|coughing|sneezing)"
          - "I (didn't|never) read that"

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
  who_is_easy:
    data:
      - sentences: ["who has easy words"]
  best_list:
    data:
      - sentences: ["(what's|what is) (my best|the record)"]
  words_so_far:
    data:
      - sentences: ["how many (have I got|words are left)", "(what|which words) did I (miss|forget)"]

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
  real_hat:
    data:
      - sentences:
          - "(we have|we've got|we're using|let's use|we'll use|with|use) (a|our|the) [own|real] hat"
          - "(we have|we've got) (them|the words|our words|the slips) in a hat"
          - "([a] real hat|memory on paper|paper memory|with [paper] slips)"
  no_real_hat:
    data:
      - sentences: ["(no|without the|without a|forget the) hat"]
  slips_each:
    data:
      - sentences: ["we ['ve|have|'ll] [only] (wrote|written|write|have|got|did|done) {number} [words|slips] each"]
  next_readers:
    data:
      - sentences: ["the next player reads"]
  host_heckles:
    data:
      - sentences: ["join in the distraction", "heckle (me|us)"]
  host_keeps_out:
    data:
      - sentences: ["no decoys", "stop heckling [me|us]"]
  easy_words:
    data:
      - sentences: ["easy words [for {player}]", "give ({player}|me) easy words"]
  usual_words:
    data:
      - sentences: ["(normal|usual) words [for {player}]"]
