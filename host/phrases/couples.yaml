language: en

expansion_rules:
  i_have_it: "(I have|I've got|I got|I do have) (it|that|that one|that card)"
  it_is_me: "(<i_have_it>|I do|me|that's me|it's me)"

intents:
  play_couples:
    data:
      - sentences:
          - "[let's play|let's do|we'll play|we want [to play]|we'd like [to play]|play] [the] couples [game]"
  claim:
    data:
      - sentences:
          - "(I have|I've got|I got|I claim|I'm claiming|I want to claim) a (pair|couple|match)"
          - "claim [a (pair|couple|match)]"
  pass_turn:
    data:
      - sentences:
          - "(I|I'll|I'm going to) pass [my turn]"
          - "pass"
  have_it:
    data:
      - sentences:
          - "[yes|yeah|yep] <i_have_it>"
          - "[yes|yeah|yep] (I have|I've got) {player}'s {item}"
          - "[yes|yeah|yep] (I do|me|that's me|it's me|it's mine|over here|right here|here it is)"
  has_it:
    data:
      - sentences:
          - "[yes|yeah|yep] {player} (has|has got|holds) (it|that|that one|that card)"
          - "[yes|yeah|yep] {player}'s got (it|that)"
          - "[yes|yeah|yep] ({player} does|it's with {player})"
          - "[yes|yeah|yep] <it_is_me> [it's|I'm|this is] {player}"
          - "{player} [here] <i_have_it>"
  nobody:
    data:
      - sentences:
          - "[no|nope] (nobody|no one|none of us) [has it|has that|does|here]"
  is_match:
    data:
      - sentences:
          - "[yes|yeah|yep] (it's|that's|it is|we have) a (match|couple|pair)"
          - "[yes|yeah|yep] (match|it matches|they match|they go together)"
  no_match:
    data:
      - sentences:
          - "[but] [no|nope] [it's|that's|it is] (not a|no) (match|couple|pair)"
          - "[but] [no|nope] (it doesn't match|they don't match|it isn't a match|they don't go together)"

  # No question awaits these. naming.py and corrections.py, in host/games/couples/, read a reply again with them.
  meant_card:
    data:
      - sentences:
          - "[no] (I|he|she|they) (said|meant|asked for) [{player}'s|the] {item}"
          - "no [it's|it was] {player}'s {item}"
  # In the next two, the {item} is one half of the couple, or both.
  other_half:
    data:
      - sentences:
          - "(it|that|this|that one|mine|hers|his) (went|goes|belongs|was|is|was paired|is paired|pairs|matches) with {item}"
          - "(I|he|she|they) (had|put|paired|matched) (it|that) with {item}"
          - "(goes|went|with) [with] {item}"
          - "(mine|hers|his|(my|her|his) (card|half|one)|the other (half|card|one)|(its|the) partner) (was|is|said|says) {item}"
          - "(the|my|our) (couple|pair) (was|is) {item}"
  some_thing:
    data:
      - sentences:
          - "{item}"
          - "(it|that) (was|is) {item}"
          - "(I|we|he|she) (had|have|has|was holding|wrote) {item}"
          - "(I've|we've|he's|she's) got {item}"
  cheer:
    data:
      - sentences:
          - "(amazing|awesome|beautiful|bingo|bravo|brilliant|cheers|classic|clever|congratulations|congrats|excellent)"
          - "(fabulous|fantastic|finally|genius|gorgeous|hooray|hurrah|impressive|incredible|jackpot|legend|lovely|magic)"
          - "(marvellous|marvelous|neat|obvious|outstanding|perfect|phew|rats|result|score|snap|splendid|superb|sweet)"
          - "(terrific|unbelievable|wicked|wonderful|woohoo|yay|ha|haha|lol|boom|rubbish|nuts|fluke|cheat|champion)"
  # Things that are said alone at a table without being a card.
  aside:
    data:
      - sentences:
          - "(baby|babe|boss|buddy|darling|dear|dude|honey|love|man|mate|sir|sugar|sweetheart|sweetie)"
          - "[the|a|my|your|two] (card|cards|game|hand|next|point|points|round|strike|turn|winner)"
  card_number:
    data:
      - sentences:
          - "[pass|I'll pass|I pass] [card] [number] {number}"
  any_card:
    data:
      - sentences:
          - "[pass|I'll pass] (any card|any|any one|anything|whichever|a random card)"
          - "(you choose|you pick|I don't mind)"
  look:
    data:
      - sentences:
          - "(show|show me|let me see|can I see|look at) (my|{player}'s) (hand|cards)"
          - "show {player} (his|her|their) (hand|cards)"
          - "{player} wants to look"
  hide:
    data:
      - sentences:
          - "(hide|close) [it|them|my (hand|cards)]"
  asked_so_far:
    data:
      - sentences:
          - "what (has been|was|have we) asked [so far]"
          - "(what's been asked [so far]|what do we know|recap|which cards (are known|have we seen))"
  hint:
    data:
      - sentences:
          - "[give (us|me)|(I|we) need|can (I|we) have] [a] (hint|clue)"
  end_round:
    data:
      - sentences:
          - "[let's] (end|finish) (the|this) round"

  # Questions
  about_couples:
    data:
      - sentences: ["(what's|what is) couples"]
  how_many_to_write:
    data:
      - sentences: ["how many [couples] do we write"]
  how_to_write:
    data:
      - sentences: ["(what's|what is) a couple", "what do we write"]
  strikes:
    data:
      - sentences: ["how many strikes [do I have|does {player} have]"]
  cards:
    data:
      - sentences: ["how many cards [do I have|does {player} have]", "how many couples are left"]
  ask_rules:
    data:
      - sentences: ["how do I ask"]

  # House rules
  on_paper:
    data:
      - sentences: ["[let's] play on paper"]
  dealt:
    data:
      - sentences: ["you deal [the cards]", "we have no paper"]
  easy_couples:
    data:
      - sentences: ["[use|deal] easy couples"]
