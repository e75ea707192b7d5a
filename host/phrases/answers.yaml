# Answers that every game uses, and the ask. The syntax is hassil's; voice/grammar/__init__.py lists the additions.
language: en

wake_phrase: game master
# The range of a bid. A misheard number is looked for here, and one outside it needs more evidence.
usual_numbers: {from: 1, to: 20}
# In a dealt game an ask also gives `card`: the author's card that its {item} counts as, or null.
secret_item_slot: card

# Skipped anywhere.
skip_words: [
  um, uh, er, erm, hmm, ah, oh, okay, all right, well, so, now, then, and, like, just, please, thanks, thank you, hey,
  let's see, let me see, let me think, you know, I think, I guess, I suppose, I reckon, maybe, perhaps, guys, folks,
  everyone, everybody, by any chance, this time, can you, could you, would you, will you, can we, could we,
]

swear_words: [
  bloody, blooming, bleeding, blinking, blasted, flipping, flaming, freaking, frigging, fricking, effing, fucking,
  sodding, damn, damned, darn, darned, goddamn, goddamned, stupid, wretched,
]

# Skipped before or after an answer, unless they are the answer that is awaited.
lead_ins: [
  "yes", yeah, yep, "no", sure, right, fine, good, great, cool, wow, gosh, oops, hang on, hold on, here goes, my turn,
  go on, why not, I don't know, I wonder, excuse me,
]

# Take back what was just said.
corrections: [
  "no", no wait, wait no, wait, no no, I mean, I meant, no I mean, sorry, no sorry, sorry I mean, actually, no actually,
  actually no, or rather, make that, make it, no make that, no make it, actually make that, actually make it,
  scratch that,
]

expansion_rules:
  anyone_here: "(anyone|anybody|someone|somebody|any of you|one of you) [here|else|out there]"
  who_has: >-
    (does <anyone_here> (have|hold|happen to have|has|got)
    |(has|have) <anyone_here> [got]
    |<anyone_here> (got|have|has|holding|with)
    |(is|are) <anyone_here> (holding|got)
    |(do|would|might|did) (you|<anyone_here>) [happen to] have
    |have you got
    |who [here] (has|has got|holds|is holding|might have))
  i_want: >-
    ((can|could|may) I (have|get|ask for)
    |I (want|need|would like) [to ask for]
    |(I'm|I am) (looking for|asking for|after|going to ask for|going for)
    |I'll (ask for|take|try|have|go for|go with)
    |I ask for
    |(I wonder|I was wondering|I'm wondering) (if|whether) <anyone_here> (has|has got|had)
    |(give|pass|hand) me
    |(how|what) about
    |let's (try|go with|go for)
    |where is)
  owned_item: >-
    ({player}'s {item} [card]
    |[the|a|an] {item} [card] (from|by|written by|belonging to|that belongs to) {player}
    |[the|a|an] {item} [card] [that] {player} wrote
    |[the|a|an] {item} [card] of {player}'s
    |{player}'s card [that says|with] {item})
  bid_opening: >-
    (I'll (try|take|do|bid|say|have|go|go for|go with|try for|remember|attempt)
    |I (bid|say|want|choose|pick|can do|can remember|can manage|can handle|could do)
    |(I'm going to|I'd like to|I want to|let me|let's) (try|take|do|bid|say|go|go for|go with|try for|remember)
    |(I'd like|I'm going for|I'm going with|I'm bidding|going for|go for|go with|try|bid)
    |(give me|make it|make that|how about|what about|put me down for|my bid is))

intents:
  "yes":
    data:
      - sentences:
          - "(yes|yeah|yep|yup|yea|aye|sure|okay|all right|correct|right|absolutely|definitely|certainly|indeed|exactly)"
          - "(of course|sure thing|why not|go ahead|go on|go for it|sounds good|please do|uh huh|mm hmm|you bet)"
          - "[yes|yeah|yep] (that's|that is|it's|you're) (right|correct)"
          - "[yes|yeah|yep] (that's it|it is|it was|that was it|we do|I do|I did|we are|we would|let's do it)"
          - "(yes|yeah|yep) (he|she|they) (did|said it)"
          - "[yes|yeah|yep] (it's|that's|it is|we have) a match"
          - "[yes|yeah|yep] (it matches|they match)"
        # With a question mark here Whisper writes "No?", which is no answer.
        metadata: {examples: ["Yes or no."]}
  "no":
    data:
      - sentences:
          - "(no|nope|nah|wrong|incorrect|no way|not really|not quite|not at all|not now|uh uh)"
          - "(absolutely|definitely|certainly|of course|afraid|I'm afraid) not"
          - "[no|nope] (that's|it's) (wrong|not right|not it|not correct)"
          - "[no|nope] (it isn't|it wasn't|we don't|I don't think so|I didn't)"
          - "(no|nope) (he|she|they) didn't"
          - "[no|nope] ([it's|that's] not a match|no match|it doesn't match|they don't match)"
  bid:
    data:
      - sentences:
          - "{number} [words|word]"
          - "<bid_opening> [all|a|about] {number} [words|word] [of them]"
          - "{number} [words] (for me|it is)"
        metadata: {examples: ["How many words?"]}
  ask:
    data:
      - sentences:
          - "<who_has> <owned_item>"
          - "<i_want> <owned_item>"
          - "{player}'s {item} (anyone|anybody|does <anyone_here> have (it|that)|has <anyone_here> got (it|that)|who has (it|that))"
          - "from {player} <who_has> [the|a|an] {item}"
        metadata: {examples: ["Who has it? Does anyone have it?"]}
      # Half an ask: the host asks for the rest.
      - sentences:
          - "<who_has> {player}'s"
          - "<who_has> [the|a|an] {item}"
          - "<who_has> {stranger}'s {item}"
          - "<who_has> [the|a|an] {item} from {stranger}"
        metadata: {partial: true}
      - sentences:
          - "{player}'s {item}"
          - "[the] {item} from {player}"
        metadata: {tentative: true}
  player:
    data:
      - sentences:
          - "[it's|it was|that's|I said|from] {player}['s] [card|one]"
  item:
    data:
      - sentences:
          - "[the|a|an] {item}"
          - "(it's|it was|I said|{player}'s) [the|a|an] {item}"
